import { sql, type Kysely } from 'kysely';
import type { Ticket, TicketEvent } from '@countersign/contracts';
import { HOT } from '@countersign/database';
import { traceIdOf } from '@countersign/telemetry';
import type { EventRow, Tables, TaskRow } from '../tables.ts';

// Both name every member: a rest pattern over a row costs several times as much, and large reads are mostly this.
export function ticketFromRow(row: TaskRow): Ticket {
  return {
    task_code: row.task_code,
    title: row.title,
    status: row.status,
    kind: row.kind,
    seq: row.next_seq - 1,
    owner_id: row.owner_id,
    requester: row.requester,
    steward: row.steward,
    executor: row.executor,
    pool: row.pool,
    acceptor: row.acceptor,
    description: row.description,
    criteria: row.criteria,
    labels: row.labels,
    priority: row.priority,
    blocked_by: row.blocked_by,
    deadlines: row.deadlines,
    max_rounds: row.max_rounds,
    run: row.run,
    due_at: row.due_at?.toISOString() ?? null,
    lease_expires_at: row.lease_expires_at?.toISOString() ?? null,
    trace_id: traceIdOf(row.traceparent),
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
  };
}

export function eventFromRow(task: Pick<TaskRow, 'task_code' | 'traceparent'>, row: EventRow): TicketEvent {
  return {
    task_code: task.task_code,
    seq: row.seq,
    action: row.action,
    from_status: row.from_status,
    to_status: row.to_status,
    actor: row.actor,
    via: row.via,
    receipt_id: row.receipt_id,
    reason: row.reason,
    evidence_ref: row.evidence_ref,
    evidence: row.evidence,
    lease_s: row.lease_s,
    changes: row.changes,
    facts: row.facts,
    hash: row.hash,
    trace_id: traceIdOf(task.traceparent),
    created_at: row.created_at.toISOString(),
  };
}

/** The events of each of these tickets, in order. */
export async function readEvents(db: Kysely<Tables>, ids: readonly number[]): Promise<Map<number, EventRow[]>> {
  // One index probe a ticket. Given a long list of ids, the planner would rather read and sort the whole table.
  const { rows } = await sql<EventRow>`
    ${HOT} select event.* from unnest(${ids}::bigint[]) id,
      lateral (select * from task_event where task_id = id order by seq offset 0) event`.execute(db);
  const byTask = new Map<number, EventRow[]>(ids.map((id) => [id, []]));
  for (const row of rows) byTask.get(row.task_id)?.push(row);
  return byTask;
}
