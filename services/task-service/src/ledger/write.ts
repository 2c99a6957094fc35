import { sql, type RawBuilder, type Transaction } from 'kysely';
import { inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import { alarmsOf, lateAt } from '../rules/alarms.ts';
import { ownerOf } from '../rules/state.ts';
import type { Tables } from '../tables.ts';
import type { Batch, NewEvent, NewRefusal } from './batch.ts';
import type { Head } from './heads.ts';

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
 * The only code that writes tickets. Rows and events go in one statement, because the database checks after each
 * statement that they agree. Throws a unique violation if another replica has just created one of the tickets.
 */
export async function writeBatch(db: Transaction<Tables>, { changed, events, refusals }: Batch): Promise<void> {
  if (changed.size === 0) return;
  const [created, edited, moved]: [Head[], Head[], Head[]] = [[], [], []];
  for (const [head, { fields }] of changed) (head.id === undefined ? created : fields ? edited : moved).push(head);
  await giveIds(db, created);

  const steps = [
    created.length > 0 &&
      insertRows(
        'task',
        inKeyOrder(created, ({ state }) => state.task_code),
        { id: ['bigint', ({ id }) => id], ...TASK },
      ),
    edited.length > 0 && update(edited, EDITABLE),
    moved.length > 0 && update(moved, MOVING),
    events.length > 0 && insertRows('task_event', events, { task_id: ['bigint', ({ head }) => head.id], ...EVENT }),
    refusals.length > 0 && insertRows('refusal', refusals, REFUSAL),
  ].filter((step) => step !== false);
  await sql`with ${sql.join(steps.map((step, index) => sql`${sql.raw(`step${index}`)} as (${step})`))} select`.execute(
    db,
  );
}

/** Ids follow the order of the commands, whatever the order in which the rows go in. */
async function giveIds(db: Transaction<Tables>, heads: readonly Head[]): Promise<void> {
  if (heads.length === 0) return;
  const { rows } = await sql<{ ids: number[] }>`
    select json_agg(nextval('task_id_seq')) as ids from generate_series(1, ${heads.length})`.execute(db);
  heads.forEach((head, index) => (head.id = rows[0]?.ids[index]));
}

function update(heads: readonly Head[], columns: Columns<Head>): RawBuilder<unknown> {
  const assignments = sql.raw(
    Object.keys(columns)
      .map((name) => `${name} = head.${name}`)
      .join(', '),
  );
  return sql`update task set ${assignments} from ${rowset('head', heads, { id: ['bigint', ({ id }) => id], ...columns })}
    where task.id = head.id and task.id = any(${heads.map(({ id }) => id)}::bigint[])`;
}
