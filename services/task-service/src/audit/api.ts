import { sql } from 'kysely';
import { z } from 'zod';
import { checkHeads, cursorAt, exportHistories, HEADS_PER_REQUEST_MAX, listHeads } from '@countersign/contracts';
import { listRefusals, readCursor, toPage, type TicketHead } from '@countersign/contracts';
import { rowset } from '@countersign/database';
import { serve } from '@countersign/messaging';
import { checkHead } from '../rules/audit.ts';
import type { TaskService } from '../tables.ts';
import { readStretch } from './stretch.ts';

const number = z.number().int();

export function serveAudit(service: TaskService): void {
  const { db } = service;

  serve(service, exportHistories, async ({ query: { cursor } }) => {
    const { histories, through } = await readStretch(db, readCursor(cursor, number) ?? 0);
    return { items: histories, next_cursor: through === undefined ? null : cursorAt(through) };
  });

  serve(service, listHeads, async ({ query: { cursor } }) => {
    const { rows } = await sql<TicketHead>`
      select id as number, task_code, next_seq - 1 as seq,
        coalesce((select hash from task_event where task_id = id and seq = next_seq - 1), '') as hash
      from task where id > ${readCursor(cursor, number) ?? 0} order by id limit ${HEADS_PER_REQUEST_MAX + 1}`.execute(
      db,
    );
    return toPage(
      rows,
      HEADS_PER_REQUEST_MAX,
      (head) => head,
      (head) => head.number,
    );
  });

  serve(service, checkHeads, async ({ body: heads }) => {
    const given = rowset('head', heads, {
      task_code: ['text', ({ task_code }) => task_code],
      seq: ['int', ({ seq }) => seq],
      hash: ['text', ({ hash }) => hash],
    });
    const { rows } = await sql<TicketHead & { id: number | null; stored: string | null }>`
      select head.*, task.id, (select hash from task_event where task_id = task.id and seq = head.seq) as stored
      from ${given} left join lateral (select id from task where task_code = head.task_code offset 0) task on true`.execute(
      db,
    );
    const faults = rows.flatMap(({ id, stored, ...head }) =>
      checkHead(head, id === null ? undefined : { hash: stored }),
    );
    return { faults };
  });

  serve(service, listRefusals, async ({ query: { task_code, actor, limit, cursor } }) => {
    const before = readCursor(cursor, number);
    let query = db
      .selectFrom('refusal')
      .innerJoin('task', 'task.id', 'task_id')
      .select([
        'refusal.id',
        'task_code',
        'actor',
        'via',
        'receipt_id',
        'action',
        'code',
        'message',
        'refusal.created_at',
      ]);
    if (task_code) query = query.where('task_code', '=', task_code);
    if (actor) query = query.where('actor', '=', actor);
    if (before !== undefined) query = query.where('refusal.id', '<', before);
    return toPage(
      await query
        .orderBy('refusal.id', 'desc')
        .limit(limit + 1)
        .execute(),
      limit,
      ({ id: _id, ...refusal }) => ({ ...refusal, created_at: refusal.created_at.toISOString() }),
      ({ id }) => id,
    );
  });
}
