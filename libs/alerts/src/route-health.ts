import { sql } from 'kysely';
import type { UnitCore } from '@countersign/messaging';
import { NOT_CONFIGURED, type Sending } from './route-sending.ts';
import { raiseAlerts, resolveAlerts } from './store.ts';
import type { RouteRow } from './tables.ts';

/** Records how a message fared. A route whose own channel fails is an alert itself, until that channel takes one. */
export async function noteRouteHealth(unit: UnitCore, route: RouteRow, { channel, failures }: Sending): Promise<void> {
  const own = failures.find((failure) => failure.channel === route.settings.channel);
  const { rows } = await sql<{ failures: number }>`
    update alerts.route set last_error = ${own?.text}, failures = ${own ? sql`failures + 1` : 0},
      last_delivered_at = ${channel ? sql`now()` : sql`last_delivered_at`}
    where id = ${route.id} returning failures`.execute(unit.db);
  const cause = `route_broken:${route.id}`;
  if (!own) return resolveAlerts(unit, sql`cause = ${cause}`);
  const count = rows[0]?.failures;
  const mayPass = own.error.class === 'retry' && count === 1 && !channel;
  // The confirmer's watch reports a missing channel, and sees it return.
  if (count === undefined || mayPass || own.error === NOT_CONFIGURED) return;
  const meanwhile = channel ? `Its alerts go to "${channel}" meanwhile.` : 'Its alerts reach nobody meanwhile.';
  const summary = `The alert route "${route.id}" cannot deliver to ${own.text} ${meanwhile}`;
  await raiseAlerts(unit, [{ cause, kind: 'route_broken', summary, reason_code: own.error.code, count }]);
}
