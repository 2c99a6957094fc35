import { sql, type Kysely } from 'kysely';
import type { Ticket, TicketEvent } from '@countersign/contracts';
import { traceIdOf } from '@countersign/telemetry';
import type { EventRow, Tables, TaskRow } from '../tables.ts';

export function ticketFromRow(row: TaskRow): Ticket {
  const { id: _id, version: _version, remind_at: _remind, late_at: _late, task_code, title, status, ...shown } = row;
  const { next_seq, traceparent, due_at, lease_expires_at, created_at, updated_at, ...fields } = shown;
  return {
    task_code,
    title,
    status,
    ...fields,
    seq: next_seq - 1,
    due_at: due_at?.toISOString() ?? null,
    lease_expires_at: lease_expires_at?.toISOString() ?? null,
    trace_id: traceIdOf(traceparent),
    created_at: created_at.toISOString(),
    updated_at: updated_at.toISOString(),
  };
}

export function eventFromRow(task: Pick<TaskRow, 'task_code' | 'traceparent'>, row: EventRow): TicketEvent {
  const { task_id: _task, opens_code: _code, fingerprint: _fingerprint, created_at, ...members } = row;
  return {
    task_code: task.task_code,
    ...members,
    trace_id: traceIdOf(task.traceparent),
    created_at: created_at.toISOString(),
  };
}

/** The events of each of these tickets, in order. */
export async function readEvents(db: Kysely<Tables>, ids: readonly number[]): Promise<Map<number, EventRow[]>> {
  const rows = await db
    .selectFrom('task_event')
    .selectAll()
    .where('task_id', '=', sql<number>`any(${ids}::bigint[])`)
    .orderBy('task_id')
    .orderBy('seq')
    .execute();
  const byTask = new Map<number, EventRow[]>(ids.map((id) => [id, []]));
  for (const row of rows) byTask.get(row.task_id)?.push(row);
  return byTask;
}
