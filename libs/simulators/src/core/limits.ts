import type { Clock } from './clock.ts';

/** A sliding window, counted apart for each key. Refused calls do not count. */
export class RateWindow {
  readonly #clock: Clock;
  readonly #windowMs: number;
  readonly #times = new Map<string, number[]>();

  constructor(clock: Clock, windowMs: number) {
    this.#clock = clock;
    this.#windowMs = windowMs;
  }

  /** Counts one call and gives 0, or gives the milliseconds until there is room. */
  take(limit: number, key = ''): number {
    if (limit === Infinity) return 0;
    const now = this.#clock.now();
    const times = this.#times.get(key) ?? [];
    while (times[0] !== undefined && times[0] <= now - this.#windowMs) times.shift();
    if (times.length >= limit) return (times[0] ?? now) + this.#windowMs - now;
    times.push(now);
    this.#times.set(key, times);
    return 0;
  }

  admits(limit: number, key = ''): boolean {
    return this.take(limit, key) === 0;
  }
}

/** Values that the platform forgets after a while, such as dedupe keys. */
export class Memory<Value> {
  readonly #clock: Clock;
  readonly #entries = new Map<string, { value: Value; until: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    return entry && entry.until > this.#clock.now() ? entry.value : undefined;
  }

  set(key: string, value: Value, lifeMs: number): void {
    this.#entries.set(key, { value, until: this.#clock.now() + lifeMs });
  }

  delete(key: string): void {
    this.#entries.delete(key);
  }
}
