import { sql } from 'kysely';
import type { FeedEvent } from '@countersign/contracts';
import { DONE, raiseAlert, resolveAlert, runJobs, storeDeadJob, transact } from '@countersign/messaging';
import type { JobKind, JobOutcome, Service, UnitCore } from '@countersign/messaging';
import { nextPage } from '../events/next-page.ts';
import { advance, type Place } from './advance.ts';
import { sendEvent, sendEvents, type Delivery } from './send.ts';
import { alertCause, findSubscription, followJob, type SubscriptionRow, type Target } from './store.ts';

export const SUBSCRIPTIONS_MAX = 100;
/** Bounds how long a slow receiver still gets events after its subscription was changed. */
const ROUND_MS = 2000;
/** With the waits between tries, about 80 seconds of failing. */
const TRIES_BEFORE_ALERT = 5;

/** An event that a receiver refused. It exists as a dead letter, and as a job only when that is replayed. */
const refusedEvent: JobKind<{ subscription: string; event: FeedEvent; traceparent: string }> = {
  name: 'webhook-event',
};

/** A subscription is a place in the feed, so an event costs nothing until its turn and nothing without a subscription. */
export function followFeed<Tables>(service: Service<Tables>): void {
  const targetOf = async (row: SubscriptionRow): Promise<Target> =>
    (await service.secrets()).open(row.sealed_target) as Target;

  async function round(id: string): Promise<JobOutcome<never, undefined>> {
    const again = { kind: 'again', at: new Date() } as const;
    const row = await findSubscription(service.sql, id);
    if (!row?.enabled) return DONE;
    const page = await nextPage(service, row.position, row.filter);
    if (!page || page.next_cursor === String(row.position)) return again;
    // The settings may have changed during the wait.
    if ((await findSubscription(service.sql, id))?.version !== row.version) return again;

    const endAt = Date.now() + ROUND_MS;
    const owed = page.items.filter(({ cursor }) => !row.ahead.includes(cursor));
    const deliveries = await sendEvents(
      await targetOf(row),
      owed,
      () => Date.now() < endAt && !service.stopping.aborted,
    );
    const place = advance(row, page, deliveries, Date.now());
    await transact(service, (unit) => record(unit, row, place, deliveries));
    return place.failure?.retry_at ? { kind: 'again', at: new Date(place.failure.retry_at) } : again;
  }

  runJobs(service, followJob, { concurrency: 2 * SUBSCRIPTIONS_MAX, work: ({ key }) => round(key) });

  runJobs(service, refusedEvent, {
    concurrency: 4,
    async work({ payload: { subscription, event } }) {
      const row = await findSubscription(service.sql, subscription);
      if (!row) throw new Error(`The subscription "${subscription}" has been deleted. Drop this letter.`);
      const delivery = await sendEvent(await targetOf(row), event);
      if (delivery.kind !== 'delivered') throw new Error(delivery.cause);
      return DONE;
    },
  });
}

async function record(
  unit: UnitCore,
  before: SubscriptionRow,
  place: Place,
  deliveries: readonly Delivery[],
): Promise<void> {
  const { id, version } = before;
  const { position, ahead, enabled, failure } = place;
  const deliveredAt = deliveries.some(({ kind }) => kind === 'delivered') ? new Date() : before.delivered_at;
  const { numAffectedRows } = await sql`
    update subscription set position = ${position}, ahead = ${JSON.stringify(ahead)}, enabled = ${enabled},
      failure = ${failure && JSON.stringify(failure)}, delivered_at = ${deliveredAt}
    where id = ${id} and version = ${version} and position = ${before.position}`.execute(unit.db);
  if (!numAffectedRows) return;

  for (const delivery of deliveries) {
    if (delivery.kind !== 'refused') continue;
    const { event, cause } = delivery;
    const payload = { subscription: id, event, traceparent: event.traceparent };
    await storeDeadJob(unit, refusedEvent.name, { key: `${id} ${event.id}`, lane: '', payload, progress: null }, cause);
  }
  if (failure) unit.service.log.warn({ subscription: id, ...failure }, 'A webhook did not take an event');
  if (failure && (!enabled || failure.tries >= TRIES_BEFORE_ALERT)) {
    const next = enabled
      ? 'Its events wait until the receiver is mended.'
      : 'It is disabled. Save it again, or delete it.';
    const summary = `The subscription "${id}" fails: ${failure.cause} ${next}`;
    raiseAlert(unit, { cause: alertCause(id), kind: 'feed_broken', summary });
  } else if ((before.failure?.tries ?? 0) >= TRIES_BEFORE_ALERT) resolveAlert(unit, alertCause(id));
}
