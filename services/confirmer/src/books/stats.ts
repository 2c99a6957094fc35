import { sql } from 'kysely';
import { countRuns, countRunsBy, getStats, getStatsBreakdown, Refusal } from '@countersign/contracts';
import type { ProofGrade, RunCounts, RunFilter, Stats, StatsGrouping } from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { countMissed, missedRuns, recheckAbsent } from './absent.ts';

const DAY_MS = 24 * 3600 * 1000;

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

export function serveStats(service: Confirmer): void {
  serve(service, getStats, async ({ query }) => {
    const counts = await call(service, countRuns, query);
    // After the count, so that a run which has just appeared is not counted twice.
    await recheckAbsent(service);
    return balance(counts, await countMissed(service, query));
  });

  serve(service, getStatsBreakdown, async ({ query }) => {
    const { since = new Date(Date.now() - (query.by === 'day' ? 30 : 1) * DAY_MS).toISOString() } = query;
    return { since, items: await breakDown(service, { ...query, since, timezone: zoneNamed(query.timezone) }) };
  });
}

export async function breakDown(
  service: Confirmer,
  query: RunFilter & { by: StatsGrouping; timezone: string },
): Promise<(Stats & { key: string })[]> {
  const { by, timezone } = query;
  const counted = new Map((await call(service, countRunsBy, query)).map(({ key, ...counts }) => [key, counts]));
  await recheckAbsent(service);
  const group = by === 'hour' || by === 'day' ? sql`date_trunc(${by}, due_at, ${timezone})` : sql.ref(by);
  const absent = await missedRuns(service, query)
    .select([sql<string | Date>`${group}`.as('key'), sql<number>`count(*)`.as('runs')])
    .groupBy(sql`1`)
    .execute();
  const missed = new Map(absent.map(({ key, runs }) => [typeof key === 'string' ? key : key.toISOString(), runs]));
  return [...new Set([...counted.keys(), ...missed.keys()])]
    .sort()
    .map((key) => ({ key, ...balance(counted.get(key) ?? sumCounts([]), missed.get(key) ?? 0) }));
}

/** Only names pass, since PostgreSQL reads an offset such as +08:00 as west of Greenwich. */
function zoneNamed(timeZone: string): string {
  const refusal = new Refusal(400, 'timezone_invalid', 'timezone: give an IANA zone, such as Asia/Shanghai.');
  if (!/^[a-z]/i.test(timeZone)) throw refusal;
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw refusal;
  }
}
