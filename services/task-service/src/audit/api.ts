import { sql, type Kysely } from 'kysely';
import { z } from 'zod';
import { checkHeads, cursorAt, exportHistories, HEADS_PER_REQUEST_MAX, listHeads } from '@countersign/contracts';
import { listRefusals, readCursor, type AuditFault, type TicketHead } from '@countersign/contracts';
import { rowset, selectPage } from '@countersign/database';
import { serve } from '@countersign/messaging';
import { checkHead } from '../rules/audit.ts';
import type { Tables, TaskService } from '../tables.ts';
import { readStretch } from './stretch.ts';

const LAST_HASH = sql<string>`coalesce((select hash from task_event where task_id = id and seq = next_seq - 1), '')`;

export function serveAudit(service: TaskService): void {
  const { db } = service;

  serve(service, exportHistories, async ({ query: { cursor } }) => {
    const { histories, next } = await readStretch(db, readCursor(cursor, z.int()));
    return { items: histories, next_cursor: next === null ? null : cursorAt(next) };
  });

  serve(service, listHeads, ({ query: { cursor } }) =>
    selectPage(
      db.selectFrom('task').select(['id', 'task_code', 'next_seq', LAST_HASH.as('hash')]),
      { cursor, limit: HEADS_PER_REQUEST_MAX },
      {
        by: { id: z.int() },
        view: ({ id, task_code, next_seq, hash }) => ({ number: id, task_code, seq: next_seq - 1, hash }),
      },
    ),
  );

  serve(service, checkHeads, async ({ body: heads }) => ({ faults: await compareHeads(db, heads) }));

  serve(service, listRefusals, ({ query: { task_code, actor, ...page } }) => {
    let query = db
      .selectFrom('refusal')
      .select(sql<string>`(select task_code from task where task.id = task_id)`.as('task_code'))
      .select(['id', 'actor', 'via', 'receipt_id', 'action', 'code', 'message', 'created_at']);
    if (task_code)
      query = query.where('task_id', '=', db.selectFrom('task').select('id').where('task_code', '=', task_code));
    if (actor) query = query.where('actor', '=', actor);
    return selectPage(query, page, {
      by: { id: z.int() },
      direction: 'desc',
      view: ({ id: _id, ...refusal }) => ({ ...refusal, created_at: refusal.created_at.toISOString() }),
    });
  });
}

async function compareHeads(db: Kysely<Tables>, heads: readonly TicketHead[]): Promise<AuditFault[]> {
  const given = rowset('head', heads, {
    task_code: ['text', ({ task_code }) => task_code],
    seq: ['int', ({ seq }) => seq],
    hash: ['text', ({ hash }) => hash],
  });
  // The `offset 0` makes each ticket a look-up by its key, where a join might read the whole table.
  const { rows } = await sql<TicketHead & { id: number | null; stored: string | null }>`
    select head.*, task.id, (select hash from task_event where task_id = task.id and seq = head.seq) as stored
    from ${given}
    left join lateral (select id from task where task_code = head.task_code offset 0) task on true`.execute(db);
  return rows.flatMap((row) => checkHead(row, row.id === null ? undefined : { hash: row.stored }));
}
