import { z } from 'zod';
import { getTask, listTasks, readCursor, toPage } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { ticketFromRow } from '../ledger/rows.ts';
import { viewTicket } from '../ledger/view.ts';
import type { TaskService } from '../tables.ts';

export function serveTickets(service: TaskService): void {
  const { db } = service;

  serve(service, getTask, ({ params: { task_code } }, { caller }) => viewTicket(db, task_code, caller));

  serve(service, listTasks, async ({ query: { status, owner, kind, q, limit, cursor } }) => {
    const before = readCursor(cursor, z.number().int());
    let query = db.selectFrom('task').selectAll();
    if (before !== undefined) query = query.where('id', '<', before);
    if (status) query = query.where('status', '=', status);
    if (owner) query = query.where('owner_id', '=', owner);
    if (kind) query = query.where('kind', '=', kind);
    if (q) {
      const pattern = `%${q.replace(/[\\%_]/g, '\\$&')}%`;
      query = query.where((is) => is.or([is('task_code', 'ilike', pattern), is('title', 'ilike', pattern)]));
    }
    const rows = await query
      .orderBy('id', 'desc')
      .limit(limit + 1)
      .execute();
    return toPage(rows, limit, ticketFromRow, ({ id }) => id);
  });
}
