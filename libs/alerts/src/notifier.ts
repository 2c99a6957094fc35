import { sql, type QueryExecutorProvider } from 'kysely';
import type { ChannelStore } from '@countersign/channels';
import { repeat, transact, type Service, type ServiceCore } from '@countersign/messaging';
import { owedTo, recordDeliveries } from './deliveries.ts';
import { noteRouteHealth } from './route-health.ts';
import { sendThrough } from './route-sending.ts';
import { ALERTS_CHANGED } from './store.ts';
import type { RouteRow } from './tables.ts';
import { alertPost } from './wording.ts';

/** Only to take over from a dead replica: a live one wakes itself for the alerts that it changes. */
const POLL_MS = 20_000;
const CLAIM_MS = 15_000;
/** Between two messages of a route. Group robots take 20 a minute. */
const GAP_MS = 4000;
const LONGEST_BACK_OFF_MS = 120_000;

export function wakeNotifier({ signals }: ServiceCore): void {
  signals.emit(ALERTS_CHANGED);
}

/**
 * Tells each route what it is owed. That is worked out from the alerts and their deliveries every time, so there is no
 * queue to lose, and whatever gathers during an outage goes as one message.
 */
export function notifyRoutes<Tables>(
  service: Service<Tables>,
  store: ChannelStore,
  isOnDuty: () => boolean = () => true,
): void {
  const inHand = new Map<string, Promise<void>>();

  async function tell(route: RouteRow): Promise<void> {
    if (!(await holdRoute(service.sql, route.id, CLAIM_MS, sql`free_at <= now()`))) return;
    let renewing: Promise<unknown> = Promise.resolve();
    const renewal = setInterval(() => {
      renewing = holdRoute(service.sql, route.id, CLAIM_MS).catch((err: unknown) =>
        service.log.warn({ err, route: route.id }, 'Could not keep an alert route; its message may go twice'),
      );
    }, CLAIM_MS / 3);
    try {
      // Read again under the claim, since another replica may just have sent it.
      const owed = (await owedTo(service.sql, route)).filter(({ atMs }) => atMs <= Date.now());
      if (owed.length === 0) {
        await holdRoute(service.sql, route.id, 0);
        return;
      }
      await recordDeliveries(service.sql, route, owed);
      const sending = await sendThrough(store, route, alertPost(owed, route.settings.language));
      clearInterval(renewal);
      await renewing;
      await transact(service, async (unit) => {
        await holdRoute(unit.db, route.id, sending.channel ? GAP_MS : backOffMs(route.failures));
        await recordDeliveries(unit.db, route, owed, sending);
        await noteRouteHealth(unit, route, sending);
      });
      const about = { route: route.id, alerts: owed.map(({ alert }) => alert.id), channel: sending.channel };
      if (sending.channel) service.log.info(about, 'Sent alerts');
      else service.log.error({ ...about, causes: sending.failures.map(({ text }) => text) }, 'Alerts reached nobody');
    } finally {
      clearInterval(renewal);
    }
  }

  const { wake, stopped } = repeat(service, 'notify', async () => {
    if (!isOnDuty()) return POLL_MS;
    let restMs = POLL_MS;
    const { rows } = await sql<RouteRow & { held_ms: number }>`
      select *, extract(epoch from free_at - now())::float * 1000 as held_ms from alerts.route`.execute(service.sql);
    for (const route of rows.filter(({ id }) => !inHand.has(id))) {
      const dueAt = (await owedTo(service.sql, route)).reduce((first, { atMs }) => Math.min(first, atMs), Infinity);
      const waitMs = Math.max(dueAt - Date.now(), route.held_ms);
      if (waitMs > 0) restMs = Math.min(restMs, waitMs + 10);
      else inHand.set(route.id, tellApart(route));
    }
    return restMs;
  });

  /** Not awaited by the loop, so that a route which hangs delays no other. */
  async function tellApart(route: RouteRow): Promise<void> {
    try {
      await tell(route);
      wake();
    } catch (err) {
      service.log.error({ err, route: route.id }, 'Could not send alerts; they will be tried again');
    } finally {
      inHand.delete(route.id);
    }
  }

  service.signals.on(ALERTS_CHANGED, wake);
  service.onStop(() => stopped.then(() => Promise.all(inHand.values())).then(() => undefined));
}

function backOffMs(earlierFailures: number): number {
  return Math.min(GAP_MS * 2 ** earlierFailures, LONGEST_BACK_OFF_MS);
}

async function holdRoute(db: QueryExecutorProvider, id: string, ms: number, provided = sql`true`): Promise<boolean> {
  const { rows } = await sql`update alerts.route set free_at = now() + make_interval(secs => ${ms / 1000})
    where id = ${id} and ${provided} returning id`.execute(db);
  return rows.length > 0;
}
