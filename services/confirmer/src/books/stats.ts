import { countRuns, getStats, type RunCounts, type Stats } from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { countMissed, recheckAbsent } from './absent.ts';

/** due = success + failed + skipped + in flight + missed. */
export function balance(counts: RunCounts, missed: number): Stats {
  const { success, failed, skipped, in_flight, overdue, skipped_planned } = counts;
  const triggered = success + failed + skipped + in_flight;
  const counted = triggered - (in_flight - overdue) - skipped_planned;
  return {
    due: triggered + missed,
    triggered,
    ...counts,
    missed,
    effective_rate: counted > 0 ? success / counted : null,
    due_rate: counted + missed > 0 ? success / (counted + missed) : null,
  };
}

export function serveStats(service: Confirmer): void {
  serve(service, getStats, async ({ query }) => {
    const counts = await call(service, countRuns, query);
    // After the count, so that a run which has just appeared is not counted twice.
    await recheckAbsent(service);
    return balance(counts, await countMissed(service, query));
  });
}
