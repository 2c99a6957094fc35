import type { Kysely } from 'kysely';
import { Refusal, type Caller, type TicketEvent, type TicketWithEvents } from '@countersign/contracts';
import { waitingOn } from '../rules/dependencies.ts';
import { nextMoves } from '../rules/next-moves.ts';
import { evolve, type TicketState } from '../rules/state.ts';
import type { Tables, TaskRow } from '../tables.ts';
import { notFound } from './batch.ts';
import { readBlockers } from './blockers.ts';
import { eventFromRow, readEvents, ticketFromRow } from './rows.ts';

export async function requireTask(db: Kysely<Tables>, code: string, lock = false): Promise<TaskRow> {
  const query = db.selectFrom('task').selectAll().where('task_code', '=', code);
  const task = await (lock ? query.forNoKeyUpdate() : query).executeTakeFirst();
  if (!task) throw new Refusal(404, 'task_not_found', notFound(code).message);
  return task;
}

/** Events that came after the row was read are left out, so that the two agree. */
export async function historyOf(db: Kysely<Tables>, task: TaskRow): Promise<TicketEvent[]> {
  const rows = (await readEvents(db, [task.id])).get(task.id) ?? [];
  return rows.filter(({ seq }) => seq < task.next_seq).map((row) => eventFromRow(task, row));
}

export function stateOf({ task_code }: TaskRow, events: readonly TicketEvent[]): TicketState {
  const state = events.reduce<TicketState | undefined>(evolve, undefined);
  if (!state) throw new Error(`${task_code} has no events. Run \`countersign verify\`.`);
  return state;
}

/** A ticket with its events, and what this caller can do about it. */
export async function viewTicket(db: Kysely<Tables>, code: string, caller: Caller): Promise<TicketWithEvents> {
  const task = await requireTask(db, code);
  const events = await historyOf(db, task);
  const blockers = await readBlockers(db, task.blocked_by);
  const waiting_on = waitingOn(task.blocked_by, (blocker) => blockers.get(blocker));
  const next_moves = nextMoves(stateOf(task, events), caller, waiting_on.length > 0);
  return { ...ticketFromRow(task), events, waiting_on, next_moves };
}
