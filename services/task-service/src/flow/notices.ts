import { sql, type Kysely, type Selectable } from 'kysely';
import { z } from 'zod';
import { listNotices, noticesRaised, type Caller, type Notice } from '@countersign/contracts';
import { insertRows, rowset, selectPage, type Columns } from '@countersign/database';
import { serve, transact } from '@countersign/messaging';
import { ACTOR_COLUMNS } from '../actors/directory.ts';
import { eventFromRow, readEvents } from '../ledger/rows.ts';
import { stateOf } from '../ledger/view.ts';
import { alarmsOf, recipientsOf, type Alarm } from '../rules/alarms.ts';
import type { Tables, TaskRow, TaskService } from '../tables.ts';

type NoticeRow = Selectable<Tables['notice']>;

const NOTICE: Columns<{ task: TaskRow; alarm: Alarm; recipient: string; now: Date }> = {
  task_code: ['text', ({ task }) => task.task_code],
  title: ['text', ({ task }) => task.title],
  status: ['text', ({ task }) => task.status],
  owner_id: ['text', ({ task }) => task.owner_id],
  seq: ['int', ({ task }) => task.next_seq - 1],
  kind: ['text', ({ alarm }) => alarm.kind],
  cause: ['text', ({ alarm }) => alarm.cause],
  due_at: ['timestamptz', ({ alarm }) => alarm.at],
  recipient: ['text', ({ recipient }) => recipient],
  created_at: ['timestamptz', ({ now }) => now],
};

/**
 * Stores and sends the notices that have fallen due, and says how many tickets it looked at. Each event sets
 * `remind_at` to the first alarm, past or not, so none is lost; the table's key keeps one from being sent twice.
 */
export function raiseNotices(service: TaskService, ticketsMax: number): Promise<number> {
  return transact(service, async (unit) => {
    const { db } = unit;
    const now = new Date();
    const { rows: tasks } = await sql<TaskRow>`
      select * from task where remind_at <= ${now} order by remind_at limit ${ticketsMax}
      for no key update skip locked`.execute(db);
    if (tasks.length === 0) return 0;
    const events = await readEvents(
      db,
      tasks.map(({ id }) => id),
    );
    const actors = await whoMayBeTold(db, tasks);

    const isDue = ({ at }: Alarm): boolean => Date.parse(at) <= now.getTime();
    const swept = tasks.map((task) => {
      const state = stateOf(
        task,
        (events.get(task.id) ?? []).map((row) => eventFromRow(task, row)),
      );
      const alarms = alarmsOf(state);
      const owed = alarms
        .filter(isDue)
        .flatMap((alarm) => recipientsOf(alarm, state, actors).map((recipient) => ({ task, alarm, recipient, now })));
      return { id: task.id, owed, next: alarms.find((alarm) => !isDue(alarm))?.at };
    });
    await sql`update task set remind_at = swept.next
      from ${rowset('swept', swept, { id: ['bigint', ({ id }) => id], next: ['timestamptz', ({ next }) => next] })}
      where task.id = swept.id and task.id = any(${swept.map(({ id }) => id)}::bigint[])`.execute(db);
    const { rows: raised } = await sql<NoticeRow>`
      ${insertRows(
        'notice',
        swept.flatMap(({ owed }) => owed),
        NOTICE,
      )} on conflict do nothing returning *`.execute(db);
    const traces = new Map(tasks.map(({ task_code, traceparent }) => [task_code, traceparent]));
    for (const row of raised)
      unit.send(noticesRaised, { ...noticeOf(row), traceparent: traces.get(row.task_code) ?? '' });
    return tasks.length;
  });
}

async function whoMayBeTold(db: Kysely<Tables>, tasks: readonly TaskRow[]): Promise<Caller[]> {
  const named = [...new Set(tasks.flatMap(({ owner_id, steward }) => [owner_id, steward]))];
  const pools = [...new Set(tasks.map(({ pool }) => pool))];
  return db
    .selectFrom('actor')
    .select(ACTOR_COLUMNS)
    .where(sql<boolean>`not disabled and (id = any(${named}) or pools && ${pools} or roles && '{admin,coordinator}')`)
    .execute();
}

export function serveNotices(service: TaskService): void {
  serve(service, listNotices, ({ query: { task_code, recipient: named, ...page } }, { caller }) => {
    const recipient = named ?? (task_code === undefined ? caller.id : undefined);
    let query = service.db.selectFrom('notice').selectAll();
    if (recipient) query = query.where('recipient', '=', recipient);
    if (task_code) query = query.where('task_code', '=', task_code);
    return selectPage(query, page, { by: { id: z.int() }, direction: 'desc', view: noticeOf });
  });
}

function noticeOf(row: NoticeRow): Notice {
  return { ...row, due_at: row.due_at.toISOString(), created_at: row.created_at.toISOString() };
}
