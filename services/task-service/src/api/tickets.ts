import { z } from 'zod';
import { getTask, listTasks, readCursor, Refusal, toPage } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import { notFound } from '../ledger/batch.ts';
import { eventFromRow, readEvents, ticketFromRow } from '../ledger/rows.ts';
import type { TaskService } from '../tables.ts';

export function serveTickets(service: TaskService): void {
  const { db } = service;

  serve(service, getTask, async ({ params: { task_code } }) => {
    const task = await db.selectFrom('task').selectAll().where('task_code', '=', task_code).executeTakeFirst();
    if (!task) throw new Refusal(404, 'task_not_found', notFound(task_code).message);
    const rows = (await readEvents(db, [task.id])).get(task.id) ?? [];
    // Events that came after the row was read are left out, so that the two agree.
    const events = rows.filter(({ seq }) => seq < task.next_seq).map((row) => eventFromRow(task, row));
    return { ...ticketFromRow(task), events };
  });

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
