import type { Command, ReadyContent, SentPartRecord } from '@countersign/contracts';
import { inKeyOrder } from '@countersign/database';
import { addJobs, firstSeen, type JobKind, type NewJob, type UnitCore } from '@countersign/messaging';
import type { Progress } from './progress.ts';

/** A person's "send again" for a returned run. */
export interface Resend {
  readonly by: string;
  readonly at: string;
  readonly reason: string;
  /** What the last attempt sent, and under which version of the channel. */
  readonly parts: readonly SentPartRecord[];
  readonly channelVersion: number;
  /** The keys of those that the confirmer has proof of. */
  readonly proven: readonly string[];
  readonly mayBeLive: boolean;
}

/** What one attempt has to do. `seq` is that of the event before its start. */
export interface Order extends ReadyContent {
  readonly resend?: Resend;
  /** The attempt has failed for good, and all that is left is to tell the ledger. */
  readonly abandoned?: { readonly cause: string; readonly progress: Progress | null };
}

export const sendJob: JobKind<Order, Progress> = { name: 'send' };

const keyOf = ({ task_code, seq }: Pick<Order, 'task_code' | 'seq'>): string => `${task_code} ${seq}`;

export function jobOf(payload: Order): NewJob<Order> {
  return { key: keyOf(payload), lane: payload.run.channel, payload };
}

/** Makes a job of each order that is new, and returns those. The post is kept, in case a person sends it again. */
export async function placeOrders(unit: UnitCore, orders: readonly Order[]): Promise<Order[]> {
  // Of two copies in one batch, the stored post and the job must come from the same one.
  const fresh = await firstSeen(unit, 'delivery', inKeyOrder(orders, keyOf), {
    content: ['json', ({ post, content_sha256 }) => ({ post, content_sha256 })],
  });
  await addJobs(unit, sendJob, fresh.map(jobOf));
  return fresh;
}

export function startOf({ task_code, seq, run, resend }: Order, traceparent: string): Command {
  const word = resend && { reason: resend.reason, facts: { on_word_of: resend.by, deadline: run.not_after } };
  return {
    type: 'receipt',
    task_code,
    receipt_id: `start:${seq}`,
    expected_seq: seq,
    action: 'start',
    traceparent,
    ...word,
  };
}
