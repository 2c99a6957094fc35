import { recurrenceOf } from '@countersign/calendar';
import { owedBySlot, slotAt } from '@countersign/contracts';
import type { Tables, TermsRow } from '../tables.ts';

export type OwedRun = Tables['absent_run'];

/** The runs, or recurring tickets, that one version of a schedule owes from its cursor until `until`, and where the cursor then stands. */
export function owedRuns(
  { id, version, timing, channels, next_due_at }: TermsRow,
  { until, replacedAt, slotsMax }: { until: Date; replacedAt: Date | null; slotsMax: number },
): { runs: OwedRun[]; next: Date | null } {
  const recurrence = timing && recurrenceOf(timing, id);
  const runs: OwedRun[] = [];
  const inForce = (at: Date | null | undefined): Date | null => (at && (!replacedAt || at <= replacedAt) ? at : null);
  let due_at = inForce(next_due_at);
  for (let slots = 0; due_at && due_at <= until && slots < slotsMax; slots++) {
    for (const owed of owedBySlot({ schedule: id, slot: slotAt(due_at), channels })) {
      runs.push({ ...owed, schedule: id, version, due_at });
    }
    due_at = inForce(recurrence?.next(due_at));
  }
  return { runs, next: due_at };
}
