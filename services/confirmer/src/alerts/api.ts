import { sql, type RawBuilder } from 'kysely';
import { z } from 'zod';
import { matches, resolveAlerts, SILENCED_UNTIL, type AlertRow } from '@countersign/alerts';
import { acknowledgeAlert, closeAlert, getAlert, listAlerts } from '@countersign/contracts';
import { readCursor, Refusal, toPage, type Alert, type AlertDelivery } from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';

export function serveAlerts(service: Confirmer): void {
  const { db, log } = service;

  async function one(id: string): Promise<Alert> {
    const [alert] = await readAlerts(service, sql`id = ${id}`, 1);
    if (!alert) throw noSuchAlert(id);
    return alert;
  }

  serve(service, listAlerts, async ({ query: { state, kind, limit, cursor } }) => {
    const before = readCursor(cursor, z.number().int());
    const conditions = [
      state ? sql`resolved_at ${state === 'firing' ? sql`is` : sql`is not`} null` : sql`true`,
      kind ? sql`kind = ${kind}` : sql`true`,
      before === undefined ? sql`true` : sql`id < ${before}`,
    ];
    const alerts = await readAlerts(service, sql.join(conditions, sql` and `), limit + 1);
    return toPage(
      alerts,
      limit,
      (alert) => alert,
      ({ id }) => id,
    );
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

async function readAlerts({ db }: Confirmer, which: RawBuilder<unknown>, limit: number): Promise<Alert[]> {
  const { rows } = await sql<AlertRow & { silenced_until: Date | null; deliveries: AlertDelivery[] }>`
    select *, ${SILENCED_UNTIL} as silenced_until,
      array(select to_jsonb(delivery) - 'alert_id' - 'told_at' from alerts.delivery
        where alert_id = alert.id order by route) as deliveries
    from alerts.alert where ${which} order by id desc limit ${limit}`.execute(db);
  const routes = await db.selectFrom('alerts.route').select(['id', 'settings']).execute();
  return rows.map((row) => {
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
  });
}

const NOT_YET_TRIED = { about: 'fired', state: 'pending', channel: null, error: null } as const;
