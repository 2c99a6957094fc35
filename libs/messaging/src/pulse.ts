/** Every watched step waits only on the database or the broker, whose timeouts are far shorter. */
const STUCK_AFTER_MS = 180_000;
const FAILING_AFTER_MS = 30_000;
/** A loop tries again within seconds, so this long without a fault means that it has recovered. */
const RECOVERED_AFTER_MS = 10_000;

/** Whether a replica's loops get anywhere. Waiting out an outage is progress: a restart would not help it. */
export class Pulse {
  readonly #steps = new Set<{ name: string; since: number }>();
  readonly #faults = new Map<string, { first: number; last: number }>();
  readonly #now: () => number;

  constructor(now: () => number = () => performance.now()) {
    this.#now = now;
  }

  async watch<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const step = { name, since: this.#now() };
    this.#steps.add(step);
    try {
      return await work();
    } finally {
      this.#steps.delete(step);
    }
  }

  noteFault(name: string): void {
    const last = this.#now();
    const earlier = this.#faults.get(name);
    this.#faults.set(name, { first: earlier && last - earlier.last < RECOVERED_AFTER_MS ? earlier.first : last, last });
  }

  /** The steps that have hung. */
  stuck(): string[] {
    return [...this.#steps].filter(({ since }) => this.#now() - since > STUCK_AFTER_MS).map(({ name }) => name);
  }

  /** The loops that do nothing but throw. */
  failing(): string[] {
    return [...this.#faults]
      .filter(([, { first, last }]) => last - first > FAILING_AFTER_MS && this.#now() - last < RECOVERED_AFTER_MS)
      .map(([name]) => name);
  }
}
