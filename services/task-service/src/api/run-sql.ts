// The parts that every query about runs is made of. A run is its `task` row beside its last event, `last`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { runStatusOf } from '@countersign/contracts';
import type { ProofGrade, RunCounts, RunFacts, RunFilter, RunStatus, TicketStatus } from '@countersign/contracts';

export interface RunGroup {
  status: TicketStatus;
  skip: RunFacts['skip'] | null;
  proof: ProofGrade | null;
  overdue: boolean;
  runs: number;
}

export const RUNS = sql`task join task_event last on last.task_id = task.id and last.seq = task.next_seq - 1`;

/** Like `RUNS`, but each last event is fetched by its key, so that the cost never grows with the ledger. */
export const FEW_RUNS = sql`task, lateral (
  select * from task_event where task_id = task.id and seq = task.next_seq - 1 limit 1) last`;

/** Less the bulky parts. */
export const FACTS = sql`coalesce(last.facts - 'report' - 'proofs', '{}')`;

const DEADLINE = sql`coalesce(last.facts ->> 'deadline', run ->> 'not_after') collate "C"`;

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
