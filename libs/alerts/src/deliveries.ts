import { sql, type QueryExecutorProvider } from 'kysely';
import { rowset } from '@countersign/database';
import { owedMessage, type Owed, type Standing } from './owed.ts';
import type { Sending } from './route-sending.ts';
import { SILENCED_UNTIL } from './store.ts';
import type { RouteRow } from './tables.ts';

/** The next message about each alert that a route has still to hear of. */
export async function owedTo(db: QueryExecutorProvider, { id, settings, created_at }: RouteRow): Promise<Owed[]> {
  const { rows } = await sql<Standing>`
    select alert.*, told_at, ${SILENCED_UNTIL} as silenced_until
    from alerts.alert left join alerts.delivery on alert_id = alert.id and route = ${id}
    where (resolved_at is null or resolved_at > greatest(${created_at}, now() - interval '1 day'))
      and (about = 'resolved' and state = 'delivered') is not true`.execute(db);
  return rows.flatMap((alert) => owedMessage(settings, alert) ?? []);
}

/** Without `sending`, the message is about to go. */
export async function recordDeliveries(
  db: QueryExecutorProvider,
  route: RouteRow,
  owed: readonly Owed[],
  sending?: Sending,
): Promise<void> {
  const state = sending ? (sending.channel ? 'delivered' : 'failed') : 'pending';
  const error = sending?.failures.map(({ text }) => text).join(' ') || null;
  const messages = rowset('owed', owed, {
    alert_id: ['bigint', ({ alert }) => alert.id],
    about: ['text', ({ about }) => about],
  });
  await sql`
    insert into alerts.delivery (alert_id, route, about, state, channel, error, at, told_at)
    select alert_id, route.id, about, ${state}, ${sending?.channel}, ${error}, now(), ${sending?.channel ? new Date() : null}
    from ${messages}, alerts.route where route.id = ${route.id}
    on conflict (alert_id, route) do update set about = excluded.about, state = excluded.state,
      channel = excluded.channel, error = excluded.error, at = excluded.at,
      told_at = coalesce(excluded.told_at, delivery.told_at)`.execute(db);
}
