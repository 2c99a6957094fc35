import { sql, type Kysely } from 'kysely';
import type { AuditFault, TicketHistory } from '@countersign/contracts';
import { LONG_EVENT_COLUMNS, rowThatFills } from '../api/page-bytes.ts';
import { eventFromRow, ticketFromRow } from '../ledger/rows.ts';
import type { EventRow, Tables, TaskRow } from '../tables.ts';

const NUMBERS_PER_STRETCH = 500;

export interface Stretch {
  readonly histories: TicketHistory[];
  /** Tickets that have events but no row. */
  readonly orphans: AuditFault[];
  /** Where the next stretch starts, unless the ledger ends here. */
  readonly next: number | null;
}

/**
 * The tickets and events from a number on, or from the start, as of one moment. Both tables are read by range, so
 * that what is missing from either shows.
 */
export function readStretch(
  database: Kysely<Tables>,
  from: number | undefined,
  size: number = NUMBERS_PER_STRETCH,
): Promise<Stretch> {
  const transaction = database.transaction().setIsolationLevel('repeatable read');
  return transaction.execute(async (db) => {
    // Not simply 1: a ticket that someone has moved below that must not escape the audit.
    const first = from ?? (await lowestNumber(db)) ?? 1;
    const last = await endOfStretch(db, first, first + size - 1);
    const tasks = db.selectFrom('task').selectAll().where('id', '>=', first).where('id', '<=', last);
    const events = db.selectFrom('task_event').selectAll().where('task_id', '>=', first).where('task_id', '<=', last);
    return {
      ...pair(await tasks.orderBy('id').execute(), await events.orderBy('task_id').orderBy('seq').execute()),
      next: await lowestNumber(db, last),
    };
  });
}

/** A stretch of bulky tickets ends early. Only events are measured: all of a ticket's text stands in them too. */
async function endOfStretch(db: Kysely<Tables>, first: number, furthest: number): Promise<number> {
  if (first === furthest) return first;
  const { rows } = await rowThatFills(sql`task_event where task_id between ${first} and ${furthest}`, {
    key: 'task_id',
    order: sql`task_id`,
    long: LONG_EVENT_COLUMNS,
  }).execute(db);
  return rows[0]?.key ?? furthest;
}

function pair(tasks: readonly TaskRow[], events: readonly EventRow[]): Omit<Stretch, 'next'> {
  const byTask = new Map<number, EventRow[]>(tasks.map(({ id }) => [id, []]));
  const orphanCodes = new Map<number, string>();
  for (const event of events) {
    const { task_id, opens_code } = event;
    if (byTask.has(task_id)) byTask.get(task_id)?.push(event);
    else if (!orphanCodes.has(task_id)) orphanCodes.set(task_id, opens_code ?? `ticket number ${task_id}`);
  }
  const fault = 'it has events, but its row was deleted';
  return {
    histories: tasks.map((task) => ({
      number: task.id,
      ticket: ticketFromRow(task),
      events: (byTask.get(task.id) ?? []).map((event) => eventFromRow(task, event)),
    })),
    orphans: [...orphanCodes.values()].map((task_code) => ({ task_code, fault })),
  };
}

async function lowestNumber(db: Kysely<Tables>, above?: number): Promise<number | null> {
  const isAbove = above === undefined ? sql`is not null` : sql`> ${above}`;
  const { rows } = await sql<{ lowest: number | null }>`
    select least(
      (select min(id) from task where id ${isAbove}),
      (select min(task_id) from task_event where task_id ${isAbove})) as lowest`.execute(db);
  return rows[0]?.lowest ?? null;
}
