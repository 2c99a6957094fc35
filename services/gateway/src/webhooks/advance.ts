import type { FeedPage } from '@countersign/contracts';
import type { Delivery } from './send.ts';
import type { SubscriptionRow } from './store.ts';

/** The last wait repeats for as long as the receiver fails, so that an outage of any length loses no event. */
const RETRY_WAITS_S = [1, 5, 15, 60, 300, 600];
const RETRY_AFTER_MS_MAX = 3600_000;

export type Place = Pick<SubscriptionRow, 'position' | 'ahead' | 'failure' | 'enabled'>;

/** Where a subscription stands after these deliveries from one page of the feed. */
export function advance(before: Place, page: FeedPage, deliveries: readonly Delivery[], nowMs: number): Place {
  const done = new Set(before.ahead);
  for (const { kind, event } of deliveries) if (kind === 'delivered' || kind === 'refused') done.add(event.cursor);
  const waiting = page.items.find(({ cursor }) => !done.has(cursor));
  const position = waiting ? Number(waiting.cursor) - 1 : Number(page.next_cursor);
  const ahead = [...done].filter((cursor) => Number(cursor) > position);

  const fault = deliveries.find(({ kind }) => kind === 'gone') ?? deliveries.find(({ kind }) => kind === 'failed');
  if (!fault || fault.kind === 'delivered') {
    return { position, ahead, enabled: true, failure: waiting && deliveries.length === 0 ? before.failure : null };
  }
  // A receiver that took something is working, however often it fails.
  const streak =
    deliveries.some(({ kind }) => kind === 'delivered') && position > before.position ? null : before.failure;
  const tries = (streak?.tries ?? 0) + 1;
  const backoffMs = 1000 * (RETRY_WAITS_S[Math.min(tries, RETRY_WAITS_S.length) - 1] ?? 0);
  const waitMs = Math.max(backoffMs, Math.min(fault.retryAfterMs ?? 0, RETRY_AFTER_MS_MAX));
  const enabled = fault.kind !== 'gone';
  const failure = {
    cause: fault.cause,
    cursor: fault.event.cursor,
    tries,
    since: streak?.since ?? new Date(nowMs).toISOString(),
    retry_at: enabled ? new Date(nowMs + waitMs).toISOString() : null,
  };
  return { position, ahead, enabled, failure };
}
