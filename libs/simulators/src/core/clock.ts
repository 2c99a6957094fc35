interface Timer {
  dueAt: number;
  run: () => void;
  handle?: NodeJS.Timeout;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A platform's time: it runs with real time, and a test can push it forward. */
export class Clock {
  #offsetMs = 0;
  readonly #timers = new Set<Timer>();

  now(): number {
    return Date.now() + this.#offsetMs;
  }

  seconds(): number {
    return Math.floor(this.now() / SECOND);
  }

  /** Jumps ahead. Whatever falls due on the way has run by the time this returns. */
  advance(ms: number): void {
    this.#offsetMs += ms;
    for (const timer of [...this.#timers].toSorted((a, b) => a.dueAt - b.dueAt)) this.#arm(timer);
  }

  /** Runs `run` once `ms` have passed, by waiting or by `advance`; at once for 0, never for Infinity. */
  after(ms: number, run: () => void): void {
    if (ms === Infinity) return;
    const timer = { dueAt: this.now() + ms, run };
    this.#timers.add(timer);
    this.#arm(timer);
  }

  /** A sender signs with real time even after a test has advanced ours, so either may match. */
  isRecent(timeMs: number, toleranceMs: number): boolean {
    return [this.now(), Date.now()].some((now) => Math.abs(now - timeMs) <= toleranceMs);
  }

  cancelTimers(): void {
    for (const timer of this.#timers) clearTimeout(timer.handle);
    this.#timers.clear();
  }

  #arm(timer: Timer): void {
    clearTimeout(timer.handle);
    const waitMs = timer.dueAt - this.now();
    if (waitMs > 0) {
      timer.handle = setTimeout(() => this.#arm(timer), Math.min(waitMs, DAY)).unref();
    } else if (this.#timers.delete(timer)) {
      timer.run();
    }
  }
}
