import { z } from 'zod';
import { post } from './posts.ts';
import { runFacts, runSpec } from './run-facts.ts';
import type { ServiceName } from './services.ts';
import { ticketStatus } from './ticket-states.ts';

/** A durable queue of work for one service. A message is an array of items, each with its own trace context. */
export interface Topic<Item extends { traceparent: string }> {
  readonly subject: string;
  readonly item: z.ZodType<Item>;
}

export const WORK_STREAM = 'COUNTERSIGN_WORK';
export const WORK_PREFIX = 'cs.work.';

export function topic<Item extends { traceparent: string }>(
  reader: ServiceName,
  name: string,
  item: z.ZodType<Item>,
): Topic<Item> {
  return { subject: `${WORK_PREFIX}${reader}.${name}`, item };
}

/** A run as of one committed event. */
export const runEvent = z.object({
  task_code: z.string(),
  seq: z.number().int(),
  status: ticketStatus,
  reason: z.string().nullable(),
  facts: runFacts,
  run: runSpec,
  traceparent: z.string(),
});
export type RunEvent = z.infer<typeof runEvent>;

export const runsDispatched = topic('generator', 'runs-dispatched', runEvent);
export const runsSubmitted = topic('confirmer', 'runs-submitted', runEvent);
/** Runs that were accepted, returned, blocked or cancelled. */
export const runsSettled = topic('confirmer', 'runs-settled', runEvent);

/** `seq` is that of the `dispatched` event which this content answers. */
export const readyContent = runEvent
  .pick({ task_code: true, seq: true, run: true, traceparent: true })
  .extend({ post, content_sha256: z.string() });
export type ReadyContent = z.infer<typeof readyContent>;
export const contentReady = topic('dispatcher', 'content-ready', readyContent);
