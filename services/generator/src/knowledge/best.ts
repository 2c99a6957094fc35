export interface Scored {
  readonly id: number;
  readonly score: number;
}

/** Keeps the highest positive scores on offer, best first. Of equal scores, the first offered wins. */
export class Best {
  readonly items: Scored[] = [];
  readonly #size: number;
  #floor = 0;

  constructor(size: number) {
    this.#size = size;
  }

  offer(id: number, score: number): void {
    if (!(score > this.#floor)) return;
    this.items.splice(this.items.findLastIndex((item) => item.score >= score) + 1, 0, { id, score });
    if (this.items.length > this.#size) this.items.pop();
    this.#floor = this.items[this.#size - 1]?.score ?? 0;
  }
}
