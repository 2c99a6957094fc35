import { z } from 'zod';
import { readCursor, toPage, verifyLedger } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { eventFromRow, readEvents, ticketFromRow } from '../ledger/rows.ts';
import { auditTicket } from '../rules/audit.ts';
import type { TaskService } from '../tables.ts';

const TICKETS_PER_STRETCH = 2000;

export function serveVerify(service: TaskService): void {
  serve(service, verifyLedger, ({ query: { cursor } }) =>
    service.db
      .transaction()
      .setIsolationLevel('repeatable read')
      .execute(async (db) => {
        const rows = await db
          .selectFrom('task')
          .selectAll()
          .where('id', '>', readCursor(cursor, z.number().int()) ?? 0)
          .orderBy('id')
          .limit(TICKETS_PER_STRETCH + 1)
          .execute();
        const { items: tasks, next_cursor } = toPage(
          rows,
          TICKETS_PER_STRETCH,
          (row) => row,
          ({ id }) => id,
        );
        const events = await readEvents(
          db,
          tasks.map(({ id }) => id),
        );
        const faults = tasks.flatMap((task) => {
          const history = (events.get(task.id) ?? []).map((row) => eventFromRow(task, row));
          return auditTicket(ticketFromRow(task), history).map((fault) => ({ task_code: task.task_code, fault }));
        });
        return { tickets: tasks.length, events: [...events.values()].flat().length, files: 0, faults, next_cursor };
      }),
  );
}
