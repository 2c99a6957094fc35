import { sql } from 'kysely';
import { z } from 'zod';
import {
  channelsOf,
  noteRouteHealth,
  readRules,
  resolveAlerts,
  sendTo,
  testPost,
  wakeNotifier,
} from '@countersign/alerts';
import type { RouteRow } from '@countersign/alerts';
import type { ChannelStore } from '@countersign/channels';
import { deleteAlertRoute, getAlertRules, listAlertRoutes, putAlertRoute } from '@countersign/contracts';
import { putAlertRules, Refusal, testAlertRoute } from '@countersign/contracts';
import type { AlertRoute, AlertRouteSettings } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { nextDigestAt } from './digest.ts';
import { RULES_CHANGED } from './watch.ts';

/** Where alerts go, and the thresholds at which they fire. */
export function serveRoutes(service: Confirmer, store: ChannelStore): void {
  const { db } = service;

  serve(service, putAlertRoute, async ({ params: { id }, body: settings }) => {
    await checkChannels(store, settings);
    const updated_at = new Date();
    const values = { settings, updated_at, digest_at: nextDigestAt(settings, updated_at) };
    const { created, ...row } = await db
      .insertInto('alerts.route')
      .values({ id, ...values })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(values))
      .returningAll()
      .returning(sql<boolean>`xmax = 0`.as('created'))
      .executeTakeFirstOrThrow();
    wakeNotifier(service);
    return { ...view(row), created };
  });

  serve(service, listAlertRoutes, ({ query }) =>
    selectPage(db.selectFrom('alerts.route').selectAll(), query, { by: { id: z.string() }, view }),
  );

  serve(service, deleteAlertRoute, ({ params: { id } }) =>
    transact(service, async (unit) => {
      const deleted = await unit.db.deleteFrom('alerts.route').where('id', '=', id).returning('id').execute();
      if (deleted.length === 0) throw noSuchRoute(id);
      await resolveAlerts(unit, sql`cause = ${`route_broken:${id}`}`);
      return null;
    }),
  );

  serve(service, testAlertRoute, async ({ params: { id } }) => {
    const route = await db.selectFrom('alerts.route').selectAll().where('id', '=', id).executeTakeFirst();
    if (!route) throw noSuchRoute(id);
    const channels = channelsOf(route.settings);
    const post = testPost(id, route.settings.language);
    const failures = await Promise.all(channels.map((channel) => sendTo(store, channel, post)));
    const sending = {
      channel: channels.find((_channel, index) => !failures[index]),
      failures: failures.filter((failure) => failure !== undefined),
    };
    await transact(service, (unit) => noteRouteHealth(unit, route, sending));
    return {
      items: channels.map((channel, at) => ({ channel, delivered: !failures[at], error: failures[at]?.text ?? null })),
    };
  });

  serve(service, getAlertRules, () => readRules(service));

  serve(service, putAlertRules, async ({ body: settings }) => {
    await db
      .insertInto('alerts.rules')
      .values({ settings })
      .onConflict((conflict) => conflict.column('only_row').doUpdateSet({ settings }))
      .execute();
    service.signals.emit(RULES_CHANGED);
    return settings;
  });
}

async function checkChannels(store: ChannelStore, settings: AlertRouteSettings): Promise<void> {
  const ids = channelsOf(settings);
  if (new Set(ids).size < ids.length) {
    throw new Refusal(400, 'invalid_request', 'fallback: must not repeat a channel of the route.');
  }
  for (const [index, channel] of (await store.current(ids)).entries()) {
    if (!channel?.enabled) {
      const detail = `The channel "${ids[index]}" does not exist or is disabled. Save it first.`;
      throw new Refusal(400, 'channel_not_configured', detail);
    }
    if (channel.kind === 'wechat_mp') {
      const detail = `"${channel.id}" is an official account, which would publish alerts to its readers. Use a chat.`;
      throw new Refusal(400, 'channel_invalid', detail);
    }
  }
}

function noSuchRoute(id: string): Refusal {
  return new Refusal(404, 'alert_route_not_found', `There is no alert route "${id}". List the routes.`);
}

function view({ id, settings, last_error, last_delivered_at, updated_at }: RouteRow): AlertRoute {
  const times = { last_delivered_at: last_delivered_at?.toISOString() ?? null, updated_at: updated_at.toISOString() };
  return { id, ...settings, last_error, ...times };
}
