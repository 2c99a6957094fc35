import { Webhook } from 'standardwebhooks';
import { request } from 'undici';
import { siteOf, type FeedEvent } from '@countersign/contracts';
import type { Target } from './store.ts';

const TIMEOUT_MS = 15_000;
const REQUESTS_AT_ONCE = 8;

/** `refused`: the receiver will never take this event. `gone`: it wants no more events. `failed`: try again. */
export type Delivery = { readonly event: FeedEvent } & (
  | { readonly kind: 'delivered' }
  | { readonly kind: 'refused' | 'gone' | 'failed'; readonly cause: string; readonly retryAfterMs?: number }
);

/** One request, never redirected. A cause names the site alone, since the address may hold a token. */
export async function sendEvent({ url, secret }: Target, event: FeedEvent): Promise<Delivery> {
  const [body, now] = [JSON.stringify(event), new Date()];
  const headers = {
    'content-type': 'application/json',
    'webhook-id': event.id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': new Webhook(secret).sign(event.id, now, body),
    traceparent: event.traceparent,
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await request(url, { method: 'POST', headers, body, signal });
    await response.body.dump();
    const status = response.statusCode;
    if (status >= 200 && status < 300) return { event, kind: 'delivered' };
    const kind = status === 410 ? 'gone' : status === 413 || status === 422 ? 'refused' : 'failed';
    const retryAfterMs = Number(response.headers['retry-after']) * 1000 || undefined;
    return { event, kind, cause: `${siteOf(url)} answered HTTP ${status}.`, retryAfterMs };
  } catch (error) {
    const code = signal.aborted ? 'timeout' : ((error as NodeJS.ErrnoException).code ?? 'connection lost');
    return { event, kind: 'failed', cause: `${siteOf(url)} did not answer (${code}).` };
  }
}

/** Sends each ticket's events in order, and several tickets at once. After a failure, or once told to stop, it starts no more. */
export async function sendEvents(
  target: Target,
  events: readonly FeedEvent[],
  goOn: () => boolean,
): Promise<Delivery[]> {
  const byTicket = new Map<string, FeedEvent[]>();
  for (const event of events) byTicket.set(event.subject, [...(byTicket.get(event.subject) ?? []), event]);
  const tickets = byTicket.values();
  const deliveries: Delivery[] = [];
  let failed = false;

  async function sendTickets(): Promise<void> {
    for (const ticket of tickets) {
      for (const event of ticket) {
        if (failed || !goOn()) return;
        const delivery = await sendEvent(target, event);
        deliveries.push(delivery);
        failed ||= delivery.kind === 'failed' || delivery.kind === 'gone';
      }
    }
  }

  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, sendTickets));
  return deliveries.sort((a, b) => Number(a.event.cursor) - Number(b.event.cursor));
}
