import { sql, type RawBuilder, type Transaction } from 'kysely';
import { HOT, inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import { alarmsOf, lateAt } from '../rules/alarms.ts';
import { ownerOf } from '../rules/state.ts';
import type { Tables } from '../tables.ts';
import type { Batch, Change, NewEvent, NewRefusal } from './batch.ts';
import { StaleHead, type Head } from './heads.ts';

const NO_ROWS = sql`select where false`;

const MOVING: Columns<Head> = {
  status: ['text', ({ state }) => state.status],
  owner_id: ['text', ({ state }) => ownerOf(state)],
  next_seq: ['int', ({ state }) => state.seq + 1],
  version: ['int', ({ version }) => version],
  updated_at: ['timestamptz', ({ state }) => state.updated_at],
};

const EDITABLE: Columns<Head> = {
  ...MOVING,
  title: ['text', ({ state }) => state.fields.title],
  description: ['text', ({ state }) => state.fields.description],
  criteria: ['jsonb', ({ state }) => state.fields.criteria],
  due_at: ['timestamptz', ({ state }) => state.fields.due_at],
  labels: ['jsonb', ({ state }) => state.fields.labels],
  priority: ['int', ({ state }) => state.fields.priority],
  blocked_by: ['jsonb', ({ state }) => state.fields.blocked_by],
  deadlines: ['jsonb', ({ state }) => state.fields.deadlines],
  lease_expires_at: ['timestamptz', ({ leaseExpiresAt }) => leaseExpiresAt],
  remind_at: ['timestamptz', ({ state }) => alarmsOf(state)[0]?.at],
  late_at: ['timestamptz', ({ state }) => lateAt(state)],
  executor: ['text', ({ state }) => state.fields.executor],
  pool: ['text', ({ state }) => state.fields.pool],
  acceptor: ['text', ({ state }) => state.fields.acceptor],
};

const TASK: Columns<Head> = {
  ...EDITABLE,
  task_code: ['text', ({ state }) => state.task_code],
  kind: ['text', ({ state }) => (state.fields.run ? 'run' : 'task')],
  max_rounds: ['int', ({ state }) => state.fields.max_rounds],
  requester: ['text', ({ state }) => state.fields.requester],
  steward: ['text', ({ state }) => state.fields.steward],
  run: ['jsonb', ({ state }) => state.fields.run],
  traceparent: ['text', ({ traceparent }) => traceparent],
  created_at: ['timestamptz', ({ state }) => state.opening.at],
};

const EVENT: Columns<NewEvent> = {
  task_id: ['bigint', ({ head }) => head.id],
  seq: ['int', ({ event }) => event.seq],
  opens_code: ['text', ({ event }) => (event.seq === 1 ? event.task_code : null)],
  action: ['text', ({ event }) => event.action],
  from_status: ['text', ({ event }) => event.from_status],
  to_status: ['text', ({ event }) => event.to_status],
  actor: ['text', ({ event }) => event.actor],
  via: ['text', ({ event }) => event.via],
  receipt_id: ['text', ({ event }) => event.receipt_id],
  fingerprint: ['text', ({ fingerprint }) => fingerprint],
  reason: ['text', ({ event }) => event.reason],
  evidence_ref: ['text', ({ event }) => event.evidence_ref],
  evidence: ['jsonb', ({ event }) => event.evidence],
  lease_s: ['int', ({ event }) => event.lease_s],
  changes: ['jsonb', ({ event }) => event.changes],
  facts: ['jsonb', ({ event }) => event.facts],
  created_at: ['timestamptz', ({ event }) => event.created_at],
  hash: ['text', ({ event }) => event.hash],
};

const REFUSAL: Columns<NewRefusal> = {
  task_id: ['bigint', ({ head }) => head.id],
  actor: ['text', ({ actor }) => actor],
  receipt_id: ['text', ({ receipt_id }) => receipt_id],
  via: ['text', ({ via }) => via],
  action: ['text', ({ action }) => action],
  fingerprint: ['text', ({ fingerprint }) => fingerprint],
  code: ['text', ({ code }) => code],
  message: ['text', ({ message }) => message],
  created_at: ['timestamptz', ({ at }) => at],
};

/**
 * Ids for the tickets that a transaction may create. One statement inserts its tickets in order of code, so two of
 * them cannot deadlock; a transaction of `several` statements has no such order, and so creates alone.
 */
export async function reserveIds(db: Transaction<Tables>, count: number, several: boolean): Promise<Iterator<number>> {
  if (count === 0) return [].values();
  const lock = sql.raw(several ? 'pg_advisory_xact_lock' : 'pg_advisory_xact_lock_shared');
  const { rows } = await sql<{ ids: number[] }>`
    ${HOT} select json_agg(nextval('task_id_seq')) as ids, ${lock}(hashtext('countersign create'))
    from generate_series(1, ${count})`.execute(db);
  return (rows[0]?.ids ?? []).values();
}

/**
 * The only code that writes tickets, as they stand at this call. Rows and events go in one statement, because the
 * database checks after each statement that they agree. It fails the transaction if another replica has just created
 * one of the tickets, or changed one since its head was read.
 */
export function writeBatch({ enqueue }: UnitCore, { changed, events, refusals }: Batch, ids: Iterator<number>): void {
  if (changed.size === 0) return;
  const [created, edited, moved]: [Head[], Change[], Change[]] = [[], [], []];
  for (const change of changed.values()) {
    if (change.head.id === undefined) created.push(change.head);
    else (change.fields ? edited : moved).push(change);
  }
  for (const head of created) head.id = ids.next().value as number;

  const steps = Object.entries({
    created:
      created.length > 0 &&
      insertRows(
        'task',
        inKeyOrder(created, ({ state }) => state.task_code),
        { id: ['bigint', ({ id }) => id], ...TASK },
      ),
    edited: edited.length > 0 ? update(edited, EDITABLE) : NO_ROWS,
    moved: moved.length > 0 ? update(moved, MOVING) : NO_ROWS,
    events: events.length > 0 && insertRows('task_event', events, EVENT),
    refusals: refusals.length > 0 && insertRows('refusal', refusals, REFUSAL),
  }).flatMap(([name, step]) => (step ? [sql`${sql.raw(name)} as (${step})`] : []));
  const statement = sql<{ updated: number }>`
    with ${sql.join(steps)} select (select count(*) from edited) + (select count(*) from moved) as updated`;
  enqueue(statement, ([written]) => {
    if (written?.updated !== edited.length + moved.length) throw new StaleHead();
  });
}

function update(changes: readonly Change[], columns: Columns<Head>): RawBuilder<unknown> {
  const heads = changes.map(({ head }) => head);
  const fromVersions = new Map(changes.map(({ head, fromVersion }) => [head, fromVersion]));
  const given = rowset('head', heads, {
    id: ['bigint', ({ id }) => id],
    from_version: ['int', (head) => fromVersions.get(head)],
    ...columns,
  });
  const assignments = Object.keys(columns).map((name) => `${name} = head.${name}`);
  return sql`update task set ${sql.raw(assignments.join(', '))} from ${given}
    where task.id = head.id and task.id = any(${idsOf(heads)}::bigint[]) and task.version = head.from_version
    returning 1`;
}

const idsOf = (heads: readonly Head[]): string => `{${heads.map(({ id }) => id).join()}}`;
