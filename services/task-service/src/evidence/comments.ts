import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import { z } from 'zod';
import { addComment, listComments, Refusal, type Comment } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, transact } from '@countersign/messaging';
import { requireTask } from '../ledger/view.ts';
import type { Tables, TaskService } from '../tables.ts';

export function serveComments(service: TaskService): void {
  serve(service, addComment, ({ params: { task_code }, body: { text, comment_id = randomUUID() } }, { caller }) =>
    transact(service, async ({ db }) => {
      const { id: task_id, status } = await requireTask(db, task_code, true);
      const key = { task_id, actor: caller.id, comment_id };
      const known = await db
        .selectFrom('comment')
        .selectAll()
        .where((row) => row.and(key))
        .executeTakeFirst();
      if (known?.text === text) return { ...commentOf(known), created: false };
      if (known) {
        const detail = `The comment "${comment_id}" was sent before with other text. Give a new comment a new comment_id.`;
        throw new Refusal(409, 'comment_conflict', detail);
      }
      if (status === 'closed' || status === 'cancelled') {
        throw new Refusal(409, 'wrong_state', `${task_code} is ${status}, and never changes. Open a new ticket.`);
      }
      const added = await db
        .insertInto('comment')
        .values({ ...key, text })
        .returningAll()
        .executeTakeFirstOrThrow();
      return { ...commentOf(added), created: true };
    }),
  );

  serve(service, listComments, async ({ params: { task_code }, query }) => {
    const task = await requireTask(service.db, task_code);
    const comments = service.db.selectFrom('comment').selectAll().where('task_id', '=', task.id);
    return selectPage(comments, query, { by: { id: z.int() }, view: commentOf });
  });
}

function commentOf({ comment_id, actor, text, created_at }: Selectable<Tables['comment']>): Comment {
  return { comment_id, actor, text, created_at: created_at.toISOString() };
}
