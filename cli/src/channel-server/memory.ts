import { hash } from 'node:crypto';
import { takeTurn, UNUSED, type Allowance, type ChannelState, type Pace } from '@countersign/channels';
import { LRUCache } from 'lru-cache';

// All that the server remembers between calls. Losing it costs a token call or an upload, never a post.

const VALUES_MAX = 10_000;
const IMAGES_BYTES_MAX = 512 * 1024 * 1024;
const IMAGE_KEPT_MS = 60 * 60_000;

export function stateInMemory(): ChannelState {
  const values = new LRUCache<string, string>({ max: VALUES_MAX });
  return {
    async remember(name, make, stale) {
      const known = values.get(name);
      if (known !== undefined && known !== stale) return known;
      const { value, ttlMs } = await make();
      values.set(name, value, { ttl: Math.ceil(ttlMs) });
      return value;
    },
  };
}

/** Images by their SHA-256: those named at the start, and for an hour those that callers upload. */
export class Images {
  readonly #own: ReadonlyMap<string, Uint8Array>;
  readonly #uploaded = new LRUCache<string, Uint8Array>({
    max: VALUES_MAX,
    maxSize: IMAGES_BYTES_MAX,
    sizeCalculation: ({ length }) => length + 1,
    ttl: IMAGE_KEPT_MS,
    ttlAutopurge: true,
  });

  constructor(own: readonly Uint8Array[]) {
    this.#own = new Map(own.map((bytes) => [hash('sha256', bytes), bytes]));
  }

  add(bytes: Uint8Array): string {
    const sha256 = hash('sha256', bytes);
    this.#uploaded.set(sha256, bytes);
    return sha256;
  }

  get(sha256: string): Uint8Array | undefined {
    return this.#own.get(sha256) ?? this.#uploaded.get(sha256);
  }
}

/** Holds all callers together to the platforms' rates. It counts a call and gives 0, or gives the wait for a turn. */
export function turnsInMemory(): (allowance: Allowance) => number {
  const paces = new Map<string, Pace>();
  return ({ lane, rates }) => {
    if (rates.length === 0) return 0;
    const now = Date.now();
    const { pace, againAt = now } = takeTurn(paces.get(lane) ?? UNUSED, rates, false, now);
    paces.set(lane, pace);
    return Math.ceil(againAt - now);
  };
}
