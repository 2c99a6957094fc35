import { sql, type Kysely, type RawBuilder } from 'kysely';
import { countRunsBy, listSetbacks, readRecentRuns } from '@countersign/contracts';
import type { OverdueRuns, RunCounts, RunEvent, StatsGrouping } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import { serve } from '@countersign/messaging';
import { RUN_ACCEPTOR, RUN_EXECUTOR } from '../rules/parties.ts';
import type { Tables, TaskService } from '../tables.ts';
import { FACTS, FEW_RUNS, groupColumns, isOverdue, matching, RUNS, tally, type RunGroup } from './run-sql.ts';

const SETBACKS_PER_PAGE = 500;
const DAY_MS = 24 * 3600 * 1000;
const OVERDUE = { skip: null, proof: null, overdue: true };
const ENDED = `kind = 'run' and status in ('accepted', 'closed', 'returned', 'blocked', 'cancelled')`;

export const runReportMigrations: Migrations = {
  '0020_run_reports': `create index task_run_ended on task (updated_at, id) where ${ENDED}`,
};

/** Closing a run, or cancelling one that had failed, is no new outcome: it counts from the event before. */
const ENDED_AT = sql`case when status = 'closed' or (status = 'cancelled' and last.from_status in ('returned', 'blocked'))
  then (select created_at from task_event where task_id = task.id and seq = last.seq - 1) else updated_at end`;

type KeyedGroup = RunGroup & { key: string | Date };

/** What the confirmer needs of the ledger for the rate and the alerts. */
export function serveRunReports(service: TaskService): void {
  const { db } = service;

  serve(service, countRunsBy, async ({ by, timezone, ...filter }) => {
    const { rows } = await sql<KeyedGroup>`
      select ${keyOf(by, timezone)} as key, ${groupColumns()}
      from ${RUNS} where ${matching(filter)} group by key, status, skip, proof, overdue`.execute(db);
    return tallyByKey(rows);
  });

  serve(service, readRecentRuns, async ({ window_s, min_runs }) => {
    // Given as a value, so that the planner sees how few runs it picks.
    const since = await windowStart(db, window_s, min_runs);
    const ended = await sql<KeyedGroup>`
      select run ->> 'channel' as key, ${groupColumns()} from ${FEW_RUNS}
      where ${sql.raw(ENDED)} and updated_at >= ${since} and ${ENDED_AT} >= ${since}
      group by key, status, skip, proof, overdue`.execute(db);
    const { rows: overdue } = await sql<OverdueRuns>`
      select distinct on (channel, status) run ->> 'channel' as channel, status, task_code, run ->> 'schedule' as schedule,
        count(*) over (partition by run ->> 'channel', status) as runs, substr(traceparent, 4, 32) as trace_id
      from ${FEW_RUNS} where owner_id in (${RUN_EXECUTOR}, ${RUN_ACCEPTOR}) and kind = 'run'
        and status in ('dispatched', 'in_progress', 'submitted') and ${isOverdue()}
      order by channel, status, due_at`.execute(db);
    const late = overdue.map(({ channel: key, status, runs }) => ({ key, status, runs, ...OVERDUE }));
    return { channels: tallyByKey([...ended.rows, ...late]), overdue };
  });

  serve(service, listSetbacks, async ({ after, after_id }) => {
    const { rows } = await sql<RunEvent & { id: number; position: string }>`
      select id, updated_at::text as position, task_code, seq, status, reason, run, traceparent, ${FACTS} as facts
      from ${FEW_RUNS} where kind = 'run' and status in ('returned', 'blocked', 'cancelled')
        and (updated_at, id) > (${after}, ${after_id})
      order by updated_at, id limit ${SETBACKS_PER_PAGE}`.execute(db);
    const last = rows[SETBACKS_PER_PAGE - 1];
    return { items: rows, next: last ? { after: last.position, after_id: last.id } : null };
  });
}

/** Where a window of this length starts, once it is stretched, to a day at most, to hold `runs` runs that count. */
async function windowStart(db: Kysely<Tables>, seconds: number, runs: number): Promise<Date> {
  const dayAgo = new Date(Date.now() - DAY_MS);
  const { rows } = await sql<{ at: Date }>`
    select updated_at as at from ${FEW_RUNS}
    where ${sql.raw(ENDED)} and updated_at >= ${dayAgo} and (${ENDED_AT} < updated_at) is not true
      and last.facts ->> 'skip' is distinct from 'planned'
    order by updated_at desc offset ${runs - 1} limit 1`.execute(db);
  return new Date(Math.min(Date.now() - seconds * 1000, (rows[0]?.at ?? dayAgo).getTime()));
}

function keyOf(by: StatsGrouping, timezone: string): RawBuilder<string | Date> {
  return by === 'hour' || by === 'day' ? sql`date_trunc(${by}, due_at, ${timezone})` : sql`run ->> ${by}::text`;
}

function tallyByKey(groups: readonly KeyedGroup[]): (RunCounts & { key: string })[] {
  const byKey = new Map<string, RunGroup[]>();
  for (const group of groups) {
    const key = typeof group.key === 'string' ? group.key : group.key.toISOString();
    byKey.set(key, [...(byKey.get(key) ?? []), group]);
  }
  return [...byKey].map(([key, ofKey]) => ({ key, ...tally(ofKey) }));
}
