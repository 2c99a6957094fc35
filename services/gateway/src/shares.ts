import { Refusal } from '@countersign/contracts';

/** How much of one thing each actor has in hand, so that one who runs away is refused before the rest are. */
export class Shares {
  readonly #held = new Map<string, number>();
  readonly #most: number;
  readonly #limit: string;

  /** `limit` is `most` in words. */
  constructor(most: number, limit: string) {
    this.#most = most;
    this.#limit = limit;
  }

  /** Gives the refusal, and takes nothing, if that is more than the actor's share. */
  take(actor: string, amount: number = 1): Refusal | null {
    const held = (this.#held.get(actor) ?? 0) + amount;
    if (held > this.#most) {
      const detail = `One actor may have ${this.#limit} at once, and ${actor} would have more. Send fewer at a time.`;
      return new Refusal(429, 'overloaded', detail);
    }
    this.#held.set(actor, held);
    return null;
  }

  giveBack(actor: string, amount: number = 1): void {
    const held = (this.#held.get(actor) ?? 0) - amount;
    if (held > 0) this.#held.set(actor, held);
    else this.#held.delete(actor);
  }

  /** Holds one until the work ends, even if its caller has hung up: a service still has it in hand. */
  async during<Result>(actor: string, work: () => Promise<Result>): Promise<Result> {
    const refusal = this.take(actor);
    if (refusal) throw refusal;
    try {
      return await work();
    } finally {
      this.giveBack(actor);
    }
  }
}
