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
import type { ProofGrade, Run, RunCounts, RunFacts, RunFilter, RunStatus, TicketStatus } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { RUN_ACCEPTOR, RUN_EXECUTOR } from '../rules/parties.ts';
import type { TaskRow, TaskService } from '../tables.ts';

type RunRow = TaskRow & {
  due_at: Date;
  run: NonNullable<TaskRow['run']>;
  reason: string | null;
  facts: RunFacts | null;
};

export interface RunGroup {
  status: TicketStatus;
  skip: RunFacts['skip'] | null;
  proof: ProofGrade | null;
  overdue: boolean;
  runs: number;
}

export const RUNS = sql`task join task_event last on last.task_id = task.id and last.seq = task.next_seq - 1`;
const DEADLINE = sql`coalesce(last.facts ->> 'deadline', run ->> 'not_after') collate "C"`;
const position = z.tuple([z.iso.datetime(), z.number().int()]);

export function serveRuns(service: TaskService): void {
  serve(service, listRuns, async ({ query: { status, until, limit, cursor, ...filter } }) => {
    const before = readCursor(cursor, position);
    const { rows } = await sql<RunRow>`
      select task.*, last.reason, last.facts - 'report' - 'proofs' as facts from ${RUNS}
      where ${matching(filter)} and ${status ? having(status) : sql`true`}
        and ${until ? sql`due_at < ${until}` : sql`true`}
        and ${before ? sql`(due_at, id) < (${before[0]}, ${before[1]})` : sql`true`}
      order by due_at desc, id desc limit ${limit + 1}`.execute(service.db);
    return toPage(rows, limit, runOf, ({ due_at, id }) => [due_at, id]);
  });

  serve(service, countRuns, async (filter) => {
    const { rows } = await sql<RunGroup>`
      select ${groupColumns()} from ${RUNS} where ${matching(filter)} group by status, skip, proof, overdue`.execute(
      service.db,
    );
    return tally(rows);
  });

  serve(service, readRuns, async (codes) => {
    const { rows } = await sql<RunRow>`
      select task.*, last.reason, last.facts - 'report' - 'proofs' as facts from ${RUNS}
      where kind = 'run' and task_code = any(${codes})`.execute(service.db);
    return rows.map(runOf);
  });

  serve(service, findRunsInFlight, async (schedules) => {
    const { rows } = await sql<Pick<RunRow, 'run'>>`
      select run from ${RUNS}
      where owner_id = any(${[RUN_EXECUTOR, RUN_ACCEPTOR]}) and run ->> 'schedule' = any(${schedules})
        and ${DEADLINE} >= ${new Date().toISOString()}`.execute(service.db);
    return rows.map(({ run }) => run);
  });

  serve(service, findAbsentRuns, async (codes) => {
    const { rows } = await sql<{ code: string }>`
      select code from unnest(${codes}::text[]) code
      where (select id from task where task_code = code) is null`.execute(service.db);
    return rows.map(({ code }) => code);
  });
}

export function isOverdue(): RawBuilder<SqlBool> {
  return sql`${DEADLINE} < ${new Date().toISOString()}`;
}

/** The columns of a `RunGroup`. */
export function groupColumns(): RawBuilder<unknown> {
  return sql`status, last.facts ->> 'skip' as skip, last.facts ->> 'proof' as proof, ${isOverdue()} as overdue,
    count(*) as runs`;
}

export function matching({ schedule, channel, since }: RunFilter): RawBuilder<SqlBool> {
  const conditions = [
    sql`kind = 'run'`,
    schedule !== undefined && sql`run ->> 'schedule' = ${schedule}`,
    channel !== undefined && sql`run ->> 'channel' = ${channel}`,
    since !== undefined && sql`due_at >= ${since}`,
  ].filter((condition) => condition !== false);
  return sql`${sql.join(conditions, sql` and `)}`;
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
    status: runStatusOf(status, facts?.skip !== undefined),
    reason_code: facts?.reason_code ?? null,
    reason,
    may_be_live: facts?.may_be_live ?? false,
    proof: facts?.proof ?? null,
    url: facts?.url ?? null,
    trace_id: traceIdOf(traceparent),
    seq: next_seq - 1,
    updated_at: updated_at.toISOString(),
  };
}

export function tally(groups: readonly RunGroup[]): RunCounts {
  const sum = (statuses: RunStatus[], also: (group: RunGroup) => boolean = () => true): number =>
    groups
      .filter((group) => statuses.includes(runStatusOf(group.status, group.skip !== null)) && also(group))
      .reduce((total, { runs }) => total + runs, 0);
  const provenBy = (grade: ProofGrade): number => sum(['SUCCESS'], ({ proof }) => proof === grade);
  return {
    success: sum(['SUCCESS']),
    failed: sum(['FAILED']),
    skipped: sum(['SKIPPED']),
    in_flight: sum(['PENDING', 'RUNNING']),
    skipped_planned: sum(['SKIPPED'], ({ skip }) => skip === 'planned'),
    overdue: sum(['PENDING', 'RUNNING'], ({ overdue }) => overdue),
    success_by_proof: {
      read_back: provenBy('read_back'),
      acknowledged: provenBy('acknowledged'),
      attested: provenBy('attested'),
    },
  };
}
