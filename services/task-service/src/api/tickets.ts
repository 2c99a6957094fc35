import { sql, type Kysely, type RawBuilder } from 'kysely';
import { z } from 'zod';
import { getInbox, getTask, listTasks, readCursor, toPage, type Page, type Ticket } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { Directory } from '../actors/directory.ts';
import { BY_PRIORITY, inPool, OPEN, UNHINDERED } from '../flow/conditions.ts';
import { waitsInEmptyPool } from '../flow/empty-pool.ts';
import { ticketFromRow } from '../ledger/rows.ts';
import { viewTicket } from '../ledger/view.ts';
import { UNFINISHED } from '../rules/transitions.ts';
import type { Tables, TaskRow, TaskService } from '../tables.ts';
import { rowThatFills } from './page-bytes.ts';
import { searchPatterns } from './search.ts';

type Filter = Omit<z.output<typeof listTasks.input>['query'], 'limit' | 'cursor'>;

/** This many of the largest tickets are some 20 MB, so the usual page is spared the measuring. */
const UNMEASURED_MAX = 100;

export function serveTickets(service: TaskService, directory: Directory): void {
  const { db } = service;

  serve(service, getTask, async ({ params: { task_code } }, { caller }) => {
    const ticket = await viewTicket(db, task_code, caller);
    return (await waitsInEmptyPool(db, ticket)) ? { ...ticket, pool_is_empty: true as const } : ticket;
  });

  serve(service, listTasks, async ({ query: { limit, cursor, ...filter } }) => {
    const before = readCursor(cursor, z.number().int()) ?? Number.MAX_SAFE_INTEGER;
    const newest = (also: RawBuilder<unknown>): RawBuilder<unknown> =>
      sql`(select * from task where ${matching(filter)} and ${also} and id < ${before} order by id desc limit ${limit + 1})`;
    // Open tickets are few among many, so each open state is read from its own stretch of the index.
    const parts = filter.open && !filter.status ? UNFINISHED.map((status) => sql`status = ${status}`) : [sql`true`];
    const query = sql<TaskRow>`
      select * from (${sql.join(parts.map(newest), sql` union all `)}) found
      order by id desc limit ${limit + 1}`;
    return readPage(db, query, sql`id desc`, limit, ({ id }) => id);
  });

  serve(service, getInbox, async ({ query: { actor: id, pooled, limit, cursor } }, { caller }) => {
    const actor = id === undefined ? caller : await directory.require(id);
    const after = readCursor(cursor, z.tuple([z.int32(), z.number().int()]));
    const first = (condition: RawBuilder<unknown>): RawBuilder<TaskRow> => sql`
      select * from task where ${condition} and ${after ? sql`(${BY_PRIORITY}) > (${after[0]}, ${after[1]})` : sql`true`}
      order by ${BY_PRIORITY} limit ${limit + 1}`;
    const query = pooled
      ? sql<TaskRow>`select found.* from unnest(${[...new Set(actor.pools)]}::text[]) name,
          lateral (${first(inPool(sql`name`, actor.id))}) found order by ${BY_PRIORITY} limit ${limit + 1}`
      : first(sql`owner_id = ${actor.id} and (status not in ('dispatched', 'returned') or ${UNHINDERED})`);
    return readPage(db, query, BY_PRIORITY, limit, (row) => [-row.priority, row.id]);
  });
}

/** `query` gives one row more than the limit. A page of bulky tickets ends early, with a cursor. */
async function readPage(
  db: Kysely<Tables>,
  query: RawBuilder<TaskRow>,
  order: RawBuilder<unknown>,
  limit: number,
  position: (row: TaskRow) => unknown,
): Promise<Page<Ticket>> {
  if (limit <= UNMEASURED_MAX) return toPage((await query.execute(db)).rows, limit, ticketFromRow, position);
  const long = ['title', 'description', 'criteria', 'labels', 'blocked_by'];
  const { rows } = await sql<TaskRow & { filled_at: number | null }>`
    with listed as (select *, row_number() over (order by ${order}) as place from (${query}) page),
      filled as (${rowThatFills(sql`listed`, { key: 'place', order: sql`place`, long })})
    select *, (table filled) as filled_at from listed order by place limit (table filled) + 1`.execute(db);
  return toPage(rows, Math.min(limit, rows[0]?.filled_at ?? limit), ticketFromRow, position);
}

function matching(filter: Filter): RawBuilder<unknown> {
  const { status, owner, requester, executor, acceptor, pool, kind, open, overdue, label, blocked_by } = filter;
  const { since, until, q = '' } = filter;
  const equalities = Object.entries({ status, owner_id: owner, requester, executor, acceptor, pool, kind });
  const now = new Date();
  const conditions = [
    ...equalities.map(([column, value]) => value !== undefined && sql`${sql.ref(column)} = ${value}`),
    kind === undefined && sql`(kind = 'task' or status in ('blocked', 'returned'))`,
    open !== undefined && (open ? OPEN : sql`not (${OPEN})`),
    overdue !== undefined && (overdue ? sql`late_at <= ${now}` : sql`(late_at <= ${now}) is not true`),
    label !== undefined && sql`labels <> '[]' and labels @> ${JSON.stringify([label])}`,
    blocked_by !== undefined && sql`blocked_by <> '[]' and ${OPEN} and blocked_by ? ${blocked_by}`,
    since !== undefined && sql`created_at >= ${since}`,
    until !== undefined && sql`created_at < ${until}`,
    ...searchPatterns(q).map((word) => sql`(task_code ~ ${word} or title ~ ${word} or description ~ ${word})`),
  ];
  return sql.join(
    conditions.filter((condition) => condition !== false),
    sql` and `,
  );
}
