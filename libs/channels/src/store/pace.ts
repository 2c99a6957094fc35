import type { RateLimit } from '../adapter.ts';

/** Waiters are spread over at most this long, so that those who have given up cannot hold the rest back. */
const QUEUE_MS_MAX = 10 * 60_000;

export interface Pace {
  /** When the latest turns were given, oldest first. */
  readonly turns: readonly number[];
  /** When the last waiter was told to come back. */
  readonly queuedUntil: number;
}

export const UNUSED: Pace = { turns: [], queuedUntil: 0 };

/** A request reaches the platform a little after its turn, and not every request equally late. */
function windowOf({ perMs }: RateLimit): number {
  return perMs + Math.min(Math.max(perMs / 20, 250), 5000);
}

/**
 * Gives a turn if no window of any rate is full. Otherwise it says when to ask again, a different time for each waiter,
 * so that a backlog does not wake all at once. A call that can wait (`spare`) gets only the first half of each window.
 */
export function takeTurn(
  pace: Pace,
  rates: readonly RateLimit[],
  spare: boolean,
  now: number,
): { pace: Pace; againAt?: number } {
  const { turns, queuedUntil } = pace;
  const freeAt = (rate: RateLimit): number =>
    (turns.at(-(spare ? Math.ceil(rate.count / 2) : rate.count)) ?? -Infinity) + windowOf(rate);
  const tightest = rates.reduce((a, b) => (freeAt(b) > freeAt(a) ? b : a));
  const free = freeAt(tightest);
  if (free <= now) {
    const kept = Math.max(...rates.map(({ count }) => count));
    return { pace: { turns: [...turns, now].slice(-kept), queuedUntil } };
  }
  if (spare) return { pace, againAt: free };
  const next = queuedUntil + windowOf(tightest) / tightest.count;
  const againAt = next > free && next < free + QUEUE_MS_MAX ? next : free;
  return { pace: { turns, queuedUntil: againAt }, againAt };
}
