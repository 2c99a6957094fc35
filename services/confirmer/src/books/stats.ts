import { sql } from 'kysely';
import type { z } from 'zod';
import { isTimezone } from '@countersign/calendar';
import { countRuns, countRunsBy, getStats, getStatsBreakdown, readRecentRuns, Refusal } from '@countersign/contracts';
import type { AlertRules, RunFilter, Stats, StatsGrouping } from '@countersign/contracts';
import { call, serve } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { countMissed, missedRuns, recheckAbsent } from './absent.ts';
import { balance, sumCounts } from './balance.ts';

const DAY_MS = 24 * 3600 * 1000;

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
  if (isTimezone(timeZone)) return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  throw new Refusal(400, 'timezone_invalid', 'timezone: give an IANA zone, such as Asia/Shanghai.');
}

/** The runs that the rule on the rate judges. */
export function recentRuns(service: Confirmer, rules: AlertRules): Promise<z.output<typeof readRecentRuns.output>> {
  return call(service, readRecentRuns, { window_s: rules.rate_window_s, min_runs: rules.rate_min_runs });
}
