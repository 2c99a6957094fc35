import { z } from 'zod';
import { taskCode } from './commands.ts';
import { operation } from './operation.ts';
import { ticketAction, ticketKind } from './ticket-states.ts';
import { cloudEvent } from './tickets.ts';

export const FEED_WAIT_S_MAX = 15;
export const EVENT_STREAM_PATH = '/v1/events/stream';

export const feedCursor = z
  .string()
  .regex(/^(\d{1,15}|now)$/, 'must be a cursor from the feed, "0" for the first event, or "now"');

export const feedEvent = cloudEvent.extend({ cursor: z.string().describe('Reads on from just after this event.') });
export type FeedEvent = z.infer<typeof feedEvent>;

export const eventFilter = z.strictObject({
  task_code: taskCode.optional(),
  kind: ticketKind.optional(),
  actions: z
    .preprocess((value) => (typeof value === 'string' ? value.split(',') : value), z.array(ticketAction).min(1).max(50))
    .optional()
    .describe('In a query, separated by commas.'),
});
export type EventFilter = z.infer<typeof eventFilter>;

export const feedPage = z.object({
  items: z.array(feedEvent),
  next_cursor: z.string().describe('Never null, since the feed has no end.'),
  more: z.boolean().describe('Whether later events exist already. With a filter, `items` may be empty even so.'),
});
export type FeedPage = z.infer<typeof feedPage>;

export const readFeed = operation({
  service: 'task-service',
  name: 'events.read',
  access: 'actor',
  input: z.object({
    query: eventFilter.extend({
      cursor: feedCursor.default('0').describe('Read what follows this cursor; `now` skips the past.'),
      limit: z.coerce.number().int().min(1).max(1000).default(100),
      wait_s: z.coerce.number().min(0).max(FEED_WAIT_S_MAX).default(0).describe('How long to wait for an event.'),
    }),
  }),
  output: feedPage,
  http: { method: 'GET', path: '/v1/events', summary: 'Read committed events in order, missing none' },
  timeoutMs: (FEED_WAIT_S_MAX + 5) * 1000,
});

export const rewindEvents = operation({
  service: 'task-service',
  name: 'events.rewind',
  access: 'admin',
  input: z.object({
    body: z.strictObject({
      broker: z.enum(['nats', 'kafka']).default('nats'),
      cursor: feedCursor.describe('Publish what follows this cursor; `0` for everything.'),
    }),
  }),
  output: z.object({ events: z.number().int().describe('How many will be published again.') }),
  http: { method: 'POST', path: '/v1/events/rewind', summary: 'Publish past events again', statuses: [202] },
});
