import { sql, type Kysely } from 'kysely';
import type { AuditFault, TicketHistory } from '@countersign/contracts';
import { eventFromRow, ticketFromRow } from '../ledger/rows.ts';
import type { EventRow, Tables } from '../tables.ts';

const NUMBERS_PER_STRETCH = 500;

export interface Stretch {
  readonly histories: TicketHistory[];
  /** Tickets that have events but no row. */
  readonly orphans: AuditFault[];
  /** The last number covered, unless the ledger ends here. */
  readonly through: number | undefined;
}

/**
 * The tickets and events that come after a number, as of one moment. Both tables are read by range, so that what is
 * missing from either shows.
 */
export function readStretch(
  database: Kysely<Tables>,
  after: number,
  size: number = NUMBERS_PER_STRETCH,
): Promise<Stretch> {
  const transaction = database.transaction().setIsolationLevel('repeatable read');
  return transaction.execute(async (db) => {
    const first = (await numberAfter(db, after)) ?? after + 1;
    const last = first + size - 1;
    const tasks = await db
      .selectFrom('task')
      .selectAll()
      .where((is) => is.between('id', first, last))
      .orderBy('id')
      .execute();
    const rows = await db
      .selectFrom('task_event')
      .selectAll()
      .where((is) => is.between('task_id', first, last))
      .orderBy('task_id')
      .orderBy('seq')
      .execute();
    const through = (await numberAfter(db, last)) === null ? undefined : last;

    const events = new Map<number, EventRow[]>();
    for (const row of rows) if (!events.get(row.task_id)?.push(row)) events.set(row.task_id, [row]);
    const histories = tasks.map((task) => ({
      number: task.id,
      ticket: ticketFromRow(task),
      events: (events.get(task.id) ?? []).map((row) => eventFromRow(task, row)),
    }));
    for (const { id } of tasks) events.delete(id);
    const orphans = [...events].map(([id, [opening]]) => ({
      task_code: opening?.opens_code ?? `ticket number ${id}`,
      fault: 'it has events, but its row was deleted',
    }));
    return { histories, orphans, through };
  });
}

async function numberAfter(db: Kysely<Tables>, after: number): Promise<number | null> {
  const { rows } = await sql<{ next: number | null }>`
    select least(
      (select min(id) from task where id > ${after}),
      (select min(task_id) from task_event where task_id > ${after})) as next`.execute(db);
  return rows[0]?.next ?? null;
}
