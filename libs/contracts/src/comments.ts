import { z } from 'zod';
import { taskCode } from './commands.ts';
import { filledText, page, pageQuery } from './fields.ts';
import { createdOrReplaced, operation } from './operation.ts';

export const comment = z.object({
  comment_id: z.string(),
  actor: z.string(),
  text: z.string(),
  created_at: z.string(),
});
export type Comment = z.infer<typeof comment>;

const params = z.object({ task_code: taskCode });

export const addComment = operation({
  service: 'task-service',
  name: 'tasks.comment',
  access: 'actor',
  scope: ['request', 'work', 'judge'],
  input: z.object({
    params,
    body: z.strictObject({
      text: filledText(10_000),
      comment_id: filledText(200).optional().describe('A key of your own, which makes a repeat harmless.'),
    }),
  }),
  output: comment.extend({ created: z.boolean() }),
  http: {
    method: 'POST',
    path: '/v1/tasks/{task_code}/comments',
    summary: 'Comment on a ticket; a repeat answers 200',
    ...createdOrReplaced,
  },
});

export const listComments = operation({
  service: 'task-service',
  name: 'tasks.comments',
  access: 'actor',
  input: z.object({ params, query: z.strictObject(pageQuery) }),
  output: page(comment),
  http: { method: 'GET', path: '/v1/tasks/{task_code}/comments', summary: "A ticket's comments, oldest first" },
});
