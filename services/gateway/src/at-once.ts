import { Refusal } from '@countersign/contracts';
import { Shares } from './shares.ts';

/**
 * Gives a function that does work unless `most` are in hand already, and leaves the last place to a second actor.
 * It refuses rather than queue, which would hold their bytes.
 */
export function atOnce(
  most: number,
  what: string,
): <Result>(actor: string, work: () => Promise<Result>) => Promise<Result> {
  const shares = new Shares(most - 1, `${most - 1} of a gateway's ${most} ${what}`);
  let inHand = 0;
  return async (actor, work) => {
    if (inHand >= most) throw new Refusal(429, 'overloaded', `Other ${what} are under way. Send it again shortly.`);
    inHand++;
    try {
      return await shares.during(actor, work);
    } finally {
      inHand--;
    }
  };
}
