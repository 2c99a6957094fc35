import type { ProofGrade, RunCounts, Stats } from '@countersign/contracts';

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

export function sumCounts(groups: readonly RunCounts[]): RunCounts {
  const sum = (read: (group: RunCounts) => number): number => groups.reduce((total, group) => total + read(group), 0);
  const provenBy = (grade: ProofGrade): number => sum(({ success_by_proof }) => success_by_proof[grade]);
  return {
    success: sum(({ success }) => success),
    failed: sum(({ failed }) => failed),
    skipped: sum(({ skipped }) => skipped),
    in_flight: sum(({ in_flight }) => in_flight),
    skipped_planned: sum(({ skipped_planned }) => skipped_planned),
    overdue: sum(({ overdue }) => overdue),
    success_by_proof: {
      read_back: provenBy('read_back'),
      acknowledged: provenBy('acknowledged'),
      attested: provenBy('attested'),
    },
  };
}

export function sumStats(groups: readonly Stats[]): Stats {
  return balance(
    sumCounts(groups),
    groups.reduce((total, { missed }) => total + missed, 0),
  );
}
