import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { z } from 'zod';
import { deleteSubscription, getSubscription, listSubscriptions, readCursor, readFeed } from '@countersign/contracts';
import {
  maskAddress,
  Refusal,
  saveSubscription,
  showAddress,
  toPage,
  unmaskAddress,
  type Subscription,
  type Viewer,
} from '@countersign/contracts';
import { addJobs, call, hurryJobs, resolveAlert, serve, transact, type Service } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { SUBSCRIPTIONS_MAX } from './follow.ts';
import { alertCause, findSubscription, followJob, type SubscriptionRow, type Target } from './store.ts';

export function serveSubscriptions<Tables>(service: Service<Tables>): void {
  /** The feed refuses a cursor that it never gave. */
  async function positionOf(cursor: string): Promise<number> {
    const { next_cursor } = await call(service, readFeed, { query: { cursor, limit: 1 } });
    return Number(cursor === 'now' ? next_cursor : cursor);
  }

  serve(service, saveSubscription, async ({ params: { id }, body }, { caller }) => {
    const { secret, filter, enabled, cursor } = body;
    const box = await service.secrets();
    const start = await positionOf(cursor ?? 'now');
    return transact(service, async (unit) => {
      // Saves take turns, so that two of them cannot each make a secret or pass the limit together.
      await sql`lock table subscription in share row exclusive mode`.execute(unit.db);
      const before = await findSubscription(unit.db, id);
      const { rows: all } = await sql`select from subscription`.execute(unit.db);
      if (!before && all.length >= SUBSCRIPTIONS_MAX)
        throw new Refusal(
          409,
          'too_many_subscriptions',
          `There may be ${SUBSCRIPTIONS_MAX} subscriptions. Delete one.`,
        );
      const saved = before && (box.open(before.sealed_target) as Target);
      const url = unmaskAddress(body.url, saved?.url);
      if (!url) throw new Refusal(400, 'invalid_request', 'url hides a token that is not saved. Send it in full.');
      const known = secret ?? saved?.secret;
      const target: Target = { url, secret: known ?? `whsec_${randomBytes(32).toString('base64')}` };
      const place = before && cursor === undefined ? before : { position: start, ahead: [] };
      const { rows } = await sql<SubscriptionRow>`
        insert into subscription (id, shown_url, sealed_target, filter, enabled, position, ahead)
        values (${id}, ${maskAddress(url)}, ${box.seal(target)}, ${JSON.stringify(filter)}, ${enabled},
          ${place.position}, ${JSON.stringify(place.ahead)})
        on conflict (id) do update set version = excluded.version, shown_url = excluded.shown_url,
          sealed_target = excluded.sealed_target, filter = excluded.filter, enabled = excluded.enabled,
          position = excluded.position, ahead = excluded.ahead, failure = null
        returning *`.execute(unit.db);
      // In this order: a job that is just ending is either fenced, or gone in time to be added again.
      await hurryJobs(unit, followJob, [id]);
      await addJobs(unit, followJob, [{ key: id, payload: { traceparent: newTraceparent() } }]);
      if (before?.failure) resolveAlert(unit, alertCause(id));
      return {
        ...view(rows[0] as SubscriptionRow, caller),
        created: !before,
        secret: known ? undefined : target.secret,
      };
    });
  });

  serve(service, getSubscription, async ({ params: { id } }, { caller }) =>
    view((await findSubscription(service.sql, id)) ?? notFound(id), caller),
  );

  serve(service, listSubscriptions, async ({ query: { limit, cursor } }, { caller }) => {
    const { rows } = await sql<SubscriptionRow>`
      select * from subscription where id > ${readCursor(cursor, z.string()) ?? ''} order by id limit ${limit + 1}`.execute(
      service.sql,
    );
    return toPage(
      rows,
      limit,
      (row) => view(row, caller),
      ({ id }) => id,
    );
  });

  serve(service, deleteSubscription, ({ params: { id } }) =>
    transact(service, async (unit) => {
      const { rows } = await sql`delete from subscription where id = ${id} returning id`.execute(unit.db);
      if (rows.length === 0) notFound(id);
      await hurryJobs(unit, followJob, [id]);
      resolveAlert(unit, alertCause(id));
      return null;
    }),
  );
}

function view(
  { id, shown_url, filter, enabled, position, failure, delivered_at }: SubscriptionRow,
  viewer: Viewer,
): Subscription {
  return {
    id,
    url: showAddress(shown_url, viewer),
    filter,
    enabled,
    cursor: String(position),
    failure,
    delivered_at: delivered_at?.toISOString() ?? null,
  };
}

function notFound(id: string): never {
  throw new Refusal(
    404,
    'subscription_not_found',
    `There is no subscription "${id}". GET /v1/subscriptions lists them.`,
  );
}
