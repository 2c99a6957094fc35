import { sql } from 'kysely';
import { z } from 'zod';
import { matches, resolveAlerts, SILENCED_UNTIL, type AlertRow, type RouteRow } from '@countersign/alerts';
import { acknowledgeAlert, closeAlert, getAlert, listAlerts } from '@countersign/contracts';
import { Refusal, type Alert, type AlertDelivery } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';

const DELIVERIES = sql<AlertDelivery[]>`array(
  select to_jsonb(delivery) - 'alert_id' - 'told_at' from alerts.delivery where alert_id = alert.id order by route)`;
const NOT_YET_TRIED = { about: 'fired', state: 'pending', channel: null, error: null } as const;

export function serveAlerts(service: Confirmer): void {
  const { db, log } = service;

  const alerts = db
    .selectFrom('alerts.alert')
    .selectAll()
    .select([SILENCED_UNTIL.as('silenced_until'), DELIVERIES.as('deliveries')]);
  const routes = db.selectFrom('alerts.route').select(['id', 'settings']);

  async function one(id: string): Promise<Alert> {
    const row = await alerts.where('id', '=', sql<number>`${id}`).executeTakeFirst();
    if (!row) throw noSuchAlert(id);
    return view(row, await routes.execute());
  }

  serve(service, listAlerts, async ({ query: { state, kind, ...page } }) => {
    let query = alerts;
    if (state) query = query.where('resolved_at', state === 'firing' ? 'is' : 'is not', null);
    if (kind) query = query.where('kind', '=', kind);
    const known = await routes.execute();
    return selectPage(query, page, { by: { id: z.int() }, direction: 'desc', view: (row) => view(row, known) });
  });

  serve(service, getAlert, ({ params }) => one(params.id));

  serve(service, acknowledgeAlert, async ({ params: { id } }, { caller }) => {
    await sql`update alerts.alert set acknowledged_by = ${caller.id}, acknowledged_at = now()
      where id = ${id} and acknowledged_at is null`.execute(db);
    return one(id);
  });

  serve(service, closeAlert, async ({ params: { id } }, { caller }) => {
    await transact(service, async (unit) => {
      await sql`delete from open_setback
        where cause = (select cause from alerts.alert where id = ${id} and resolved_at is null)`.execute(unit.db);
      await resolveAlerts(unit, sql`id = ${id}`);
    });
    const alert = await one(id);
    log.info({ alert: alert.id, actor: caller.id }, 'An alert was resolved by hand');
    return alert;
  });
}

export function noSuchAlert(id: string | number): Refusal {
  return new Refusal(404, 'alert_not_found', `There is no alert ${id}. List the alerts for their numbers.`);
}

function view(
  row: AlertRow & { silenced_until: Date | null; deliveries: AlertDelivery[] },
  routes: readonly Pick<RouteRow, 'id' | 'settings'>[],
): Alert {
  const { cause: _cause, schedules: _schedules, raised_at: _raised, deliveries, ...alert } = row;
  const fired_at = alert.fired_at.toISOString();
  const waiting = routes
    .filter(({ id, settings }) => matches(settings, row) && !deliveries.some(({ route }) => route === id))
    .map(({ id }): AlertDelivery => ({ route: id, ...NOT_YET_TRIED, at: fired_at }));
  return {
    ...alert,
    state: alert.resolved_at ? 'resolved' : 'firing',
    fired_at,
    resolved_at: alert.resolved_at?.toISOString() ?? null,
    acknowledged_at: alert.acknowledged_at?.toISOString() ?? null,
    silenced_until: alert.silenced_until?.toISOString() ?? null,
    deliveries: [
      ...deliveries.map((delivery) => ({ ...delivery, at: new Date(delivery.at).toISOString() })),
      ...(alert.resolved_at || alert.silenced_until ? [] : waiting),
    ],
  };
}
