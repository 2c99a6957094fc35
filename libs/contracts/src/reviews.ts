import { z } from 'zod';
import { answer, taskCode } from './commands.ts';
import { revision, slotParams } from './content.ts';
import { filledText, name, page, pageQuery, sha256Hex, trimPost } from './fields.ts';
import { operation } from './operation.ts';
import { topic } from './topics.ts';

export const REVIEW_CODE_PREFIX = 'review:';

/** Someone acted on a review ticket. Only a wake-up: the generator reads the ticket itself. */
export const reviewsMoved = topic(
  'generator',
  'reviews-moved',
  z.object({ task_code: z.string(), traceparent: z.string() }),
);

/** A version of a schedule that has review, or may follow one that had: its slots are written ahead, or withdrawn. */
export const reviewedScheduleSaved = topic(
  'generator',
  'reviewed-schedule-saved',
  z.object({ id: z.string(), version: z.number().int(), traceparent: z.string() }),
);

export const review = revision.omit({ review: true }).extend({
  task_code: z.string(),
  reviewer: z.string(),
  due_at: z.string(),
  deadline: z.string().describe('With no approval by then, the runs are skipped.'),
});
export type Review = z.infer<typeof review>;

export const listReviews = operation({
  service: 'generator',
  name: 'reviews.list',
  access: 'actor',
  input: z.object({ query: z.strictObject({ reviewer: name.optional(), schedule: name.optional(), ...pageQuery }) }),
  output: page(review),
  http: {
    method: 'GET',
    path: '/v1/reviews',
    summary: 'Posts that wait for approval, soonest first; only operators see those of others',
  },
});

export const approveReviews = operation({
  service: 'generator',
  name: 'reviews.approve',
  access: 'actor',
  scope: 'judge',
  input: z.object({
    body: z.strictObject({
      items: z
        .array(z.object({ task_code: taskCode, content_sha256: sha256Hex }))
        .min(1)
        .max(1000),
    }),
  }),
  output: z.object({ items: z.array(answer) }),
  http: {
    method: 'POST',
    path: '/v1/reviews/approve',
    summary: 'Approve many posts, each by its hash, and get an answer for each',
  },
});

export const contentEdit = z.strictObject({
  based_on: sha256Hex.describe('The `content_sha256` of the revision that the editor saw.'),
  channel: name.optional().describe('Picks the text, where channels have different ones.'),
  title: filledText(500).trim().optional(),
  text: filledText(100_000).overwrite(trimPost).optional(),
  digest: filledText(1000).trim().optional(),
});
export type ContentEdit = z.infer<typeof contentEdit>;

export const editContent = operation({
  service: 'generator',
  name: 'reviews.edit',
  access: 'actor',
  input: z.object({ params: slotParams, body: contentEdit }),
  output: revision,
  http: {
    method: 'POST',
    path: '/v1/content/{schedule}/{slot}/revisions',
    summary: 'Edit a post under review; someone else must then approve it',
    statuses: [201],
  },
});
