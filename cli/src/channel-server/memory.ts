import { createHash } from 'node:crypto';
import type { ChannelState, RateLimit } from '@countersign/channels';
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
    this.#own = new Map(own.map((bytes) => [sha256Of(bytes), bytes]));
  }

  add(bytes: Uint8Array): string {
    const sha256 = sha256Of(bytes);
    this.#uploaded.set(sha256, bytes);
    return sha256;
  }

  get(sha256: string): Uint8Array | undefined {
    return this.#own.get(sha256) ?? this.#uploaded.get(sha256);
  }
}

/** Holds all callers together to a platform's rates. */
export class Pace {
  readonly #rates: readonly RateLimit[];
  readonly #longestMs: number;
  #times: number[] = [];

  constructor(rates: readonly RateLimit[]) {
    this.#rates = rates;
    this.#longestMs = Math.max(0, ...rates.map(({ perMs }) => perMs));
  }

  /** Counts a call and gives 0, or gives the milliseconds until one fits. */
  take(now: number = Date.now()): number {
    this.#times = this.#times.filter((time) => time > now - this.#longestMs);
    const waitMs = Math.max(
      0,
      ...this.#rates.map(({ count, perMs }) => (this.#times.at(-count) ?? -Infinity) + perMs - now),
    );
    if (waitMs === 0) this.#times.push(now);
    return waitMs;
  }
}

function sha256Of(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
