import { sql } from 'kysely';
import { digestPost, noteRouteHealth, sendThrough, type RouteRow } from '@countersign/alerts';
import { compileTiming } from '@countersign/calendar';
import type { ChannelStore } from '@countersign/channels';
import { Refusal, type AlertRouteSettings } from '@countersign/contracts';
import { transact } from '@countersign/messaging';
import { sumStats } from '../books/balance.ts';
import { breakDown } from '../books/stats.ts';
import type { Confirmer } from '../tables.ts';

const DAY_MS = 24 * 3600 * 1000;
const RETRY_MS = 10 * 60_000;

export function nextDigestAt({ digest }: AlertRouteSettings, after: Date): Date | null {
  if (!digest) return null;
  const [hour, minute] = digest.at.split(':').map(Number);
  const timing = compileTiming({ cron: `${minute} ${hour} * * *`, timezone: digest.timezone }, '');
  if (!timing.ok) throw new Refusal(400, timing.code, `digest: ${timing.message}`);
  return timing.recurrence.next(after) ?? null;
}

/** After an outage a route gets one digest, of the last day, however many it has missed. */
export async function sendDigests(service: Confirmer, store: ChannelStore, routes: readonly RouteRow[]): Promise<void> {
  const now = new Date();
  const due = routes.filter(({ digest_at }) => digest_at && digest_at <= now);
  if (due.length === 0) return;
  const since = new Date(now.getTime() - DAY_MS).toISOString();
  const channels = await breakDown(service, { by: 'channel', since, timezone: 'UTC' });
  const { firing } = await service.db
    .selectFrom('alerts.alert')
    .select(sql<number>`count(*)`.as('firing'))
    .where('resolved_at', 'is', null)
    .executeTakeFirstOrThrow();
  for (const route of due) {
    const post = digestPost({ total: sumStats(channels), channels, firing }, route.settings.language);
    const sending = await sendThrough(store, route, post);
    const digest_at = sending.channel ? nextDigestAt(route.settings, now) : new Date(Date.now() + RETRY_MS);
    await transact(service, async (unit) => {
      await unit.db
        .updateTable('alerts.route')
        .set({ digest_at })
        .where('id', '=', route.id)
        .where('updated_at', '=', route.updated_at)
        .execute();
      await noteRouteHealth(unit, route, sending);
    });
  }
}
