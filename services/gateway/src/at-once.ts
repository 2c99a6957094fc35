import { Refusal } from '@countersign/contracts';

/** Gives a function that does work unless `most` are in hand already. It refuses rather than queue, which would hold their bytes. */
export function atOnce(most: number, busy: string): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let inHand = 0;
  return async (work) => {
    if (inHand >= most) throw new Refusal(429, 'overloaded', `${busy} Send it again shortly.`);
    inHand++;
    try {
      return await work();
    } finally {
      inHand--;
    }
  };
}
