import { runCode, type RunSpec } from '@countersign/contracts';
import type { Skip } from '../slots.ts';

/**
 * The skips, by code, for those of `wanted` that come while an earlier run of their schedule and channel is not final.
 * `wanted` is in order of due time within each schedule.
 */
export function overlapSkips(wanted: readonly RunSpec[], inFlight: readonly RunSpec[]): Record<string, Skip> {
  const laneOf = ({ schedule, channel }: RunSpec): string => `${schedule}:${channel}`;
  const holders = new Map(inFlight.map((run) => [laneOf(run), runCode(run)]));
  const skips: Record<string, Skip> = {};
  for (const run of wanted) {
    const holder = holders.get(laneOf(run));
    if (holder === undefined) holders.set(laneOf(run), runCode(run));
    else {
      const reason = `${holder} had no final status yet, and overlap is "skip". Space the slots out, or allow overlap.`;
      skips[runCode(run)] = { kind: 'unplanned', reason_code: 'overlap', reason };
    }
  }
  return skips;
}
