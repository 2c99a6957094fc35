import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { z } from 'zod';
import {
  countRuns,
  findAbsentRuns,
  findRunsInFlight,
  listRuns,
  readCursor,
  readRuns,
  runStatusOf,
  ticketStatus,
  toPage,
} from '@countersign/contracts';
import type { Run, RunFacts, RunStatus, TicketStatus } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { RUN_ACCEPTOR, RUN_EXECUTOR } from '../rules/parties.ts';
import type { TaskRow, TaskService } from '../tables.ts';
import { FACTS, groupColumns, isOverdue, matching, RUNS, tally, type RunGroup } from './run-sql.ts';

type RunRow = TaskRow & {
  due_at: Date;
  run: NonNullable<TaskRow['run']>;
  reason: string | null;
  facts: RunFacts;
};

const SELECT_RUNS = sql`select task.*, last.reason, ${FACTS} as facts from ${RUNS}`;
const position = z.tuple([z.iso.datetime(), z.number().int()]);

export function serveRuns(service: TaskService): void {
  const { db } = service;

  serve(service, listRuns, async ({ query: { status, until, limit, cursor, ...filter } }) => {
    const before = readCursor(cursor, position);
    const { rows } = await sql<RunRow>`
      ${SELECT_RUNS}
      where ${matching(filter)} and ${status ? having(status) : sql`true`}
        and ${until ? sql`due_at < ${until}` : sql`true`}
        and ${before ? sql`(due_at, id) < (${before[0]}, ${before[1]})` : sql`true`}
      order by due_at desc, id desc limit ${limit + 1}`.execute(db);
    return toPage(rows, limit, runOf, ({ due_at, id }) => [due_at, id]);
  });

  serve(service, countRuns, async (filter) => {
    const { rows } = await sql<RunGroup>`
      select ${groupColumns()} from ${RUNS} where ${matching(filter)}
      group by status, skip, proof, overdue`.execute(db);
    return tally(rows);
  });

  serve(service, readRuns, async (codes) => {
    const { rows } = await sql<RunRow>`
      ${SELECT_RUNS} where kind = 'run' and task_code = any(${codes})`.execute(db);
    return rows.map(runOf);
  });

  serve(service, findRunsInFlight, async (schedules) => {
    const { rows } = await sql<Pick<RunRow, 'run'>>`
      select run from ${RUNS}
      where owner_id = any(${[RUN_EXECUTOR, RUN_ACCEPTOR]}) and run ->> 'schedule' = any(${schedules})
        and not (${isOverdue()})`.execute(db);
    return rows.map(({ run }) => run);
  });

  serve(service, findAbsentRuns, async (codes) => {
    const { rows } = await sql<{ code: string }>`
      select code from unnest(${codes}::text[]) code
      where (select id from task where task_code = code) is null`.execute(db);
    return rows.map(({ code }) => code);
  });
}

/** Worked out from `runStatusOf`, so that SQL holds no second copy of it. */
function having(wanted: RunStatus): RawBuilder<SqlBool> {
  const giving = (skipped: boolean): TicketStatus[] =>
    ticketStatus.options.filter((status) => runStatusOf(status, skipped) === wanted);
  return sql`status = any(${[...giving(true), ...giving(false)]})
    and status = any(case when last.facts ? 'skip' then ${giving(true)}::text[] else ${giving(false)}::text[] end)`;
}

function runOf({ task_code, run, status, reason, facts, traceparent, next_seq, updated_at }: RunRow): Run {
  return {
    task_code,
    schedule: run.schedule,
    channel: run.channel,
    due_at: run.due_at,
    status: runStatusOf(status, facts.skip !== undefined),
    reason_code: facts.reason_code ?? null,
    reason,
    may_be_live: facts.may_be_live ?? false,
    proof: facts.proof ?? null,
    url: facts.url ?? null,
    trace_id: traceIdOf(traceparent),
    seq: next_seq - 1,
    updated_at: updated_at.toISOString(),
  };
}
