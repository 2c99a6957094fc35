import { hash } from 'node:crypto';
import { takeTurn, UNUSED, type Allowance, type Pace } from '@countersign/channels';
import { LRUCache } from 'lru-cache';

// What the server remembers between calls, beside each channel's state. Losing it costs an upload, never a post.

const IMAGES_MAX = 10_000;
const IMAGES_BYTES_MAX = 512 * 1024 * 1024;
const IMAGE_KEPT_MS = 60 * 60_000;

/** Images by their SHA-256: those named at the start, and for an hour those that callers upload. */
export class Images {
  readonly #own: ReadonlyMap<string, Uint8Array>;
  readonly #uploaded = new LRUCache<string, Uint8Array>({
    max: IMAGES_MAX,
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
