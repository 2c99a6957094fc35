import { CHANNELS_SCHEMA, type ChannelStore } from '@countersign/channels';
import { getSending, hasRole, instant, pauseSending, Refusal, resumeSending } from '@countersign/contracts';
import type { Pause, Sending } from '@countersign/contracts';
import { SetupError } from '@countersign/database';
import { serve, type ServiceCore } from '@countersign/messaging';

const AFTER_RESTORE = 'a backup was restored';

/** For the transaction that loads a backup, so that no dispatcher ever finds its database without the pause. */
export const PAUSE_AFTER_RESTORE = `
  update ${CHANNELS_SCHEMA}.sending set restored_at = greatest(restored_at, clock_timestamp()), all_paused = jsonb_build_object(
    'by', 'dispatcher', 'reason', '${AFTER_RESTORE}',
    'at', to_char(clock_timestamp() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'));`;

export function pauseBy(by: string, reason: string | undefined): Pause {
  return { by, at: new Date().toISOString(), reason: reason ?? null };
}

export function serveSending(service: ServiceCore, store: ChannelStore): void {
  async function show(): Promise<Sending> {
    const { all_paused: paused, restored_at } = await store.sending();
    return { paused, restored_at: restored_at?.toISOString() ?? null, config_cache: store.cacheUse };
  }

  serve(service, getSending, show);

  service.gauges.push(async () => {
    const { paused, config_cache } = await show();
    const help = 'Share of reads of channel configs that the cache answered.';
    return [
      { name: 'sending_paused', help: '1 while all sending is paused.', value: paused ? 1 : 0 },
      { name: 'channel_cache_hit_ratio', help, value: config_cache.hit_rate ?? NaN },
    ];
  });

  serve(service, pauseSending, async ({ body: { reason, restored_at } }, { caller }) => {
    if (restored_at && caller.kind !== 'service' && !hasRole(caller, 'admin')) {
      throw new Refusal(403, 'role_required', `restored_at needs the admin role, which ${caller.id} lacks.`);
    }
    if (restored_at && isToCome(restored_at)) throw new Refusal(400, 'invalid_request', `restored_at: ${PAST_TIME}`);
    const pause = pauseBy(caller.id, reason ?? (restored_at && AFTER_RESTORE));
    await store.pauseAll(pause, restored_at ? new Date(restored_at) : undefined);
    return show();
  });

  serve(service, resumeSending, () => store.pauseAll(null).then(show));
}

/** Takes a restore's time from the environment, so that nothing is sent between the start and a first request. */
export async function pauseIfRestored({ log, name }: ServiceCore, store: ChannelStore): Promise<void> {
  const given = process.env.COUNTERSIGN_RESTORED_AT;
  if (!given) return;
  const { data: at } = instant.safeParse(given);
  if (!at || isToCome(at)) throw new SetupError(`COUNTERSIGN_RESTORED_AT: ${PAST_TIME}`);
  const { restored_at } = await store.sending();
  if (restored_at && restored_at >= new Date(at)) return;
  await store.pauseAll(pauseBy(name, AFTER_RESTORE), new Date(at));
  log.warn({ restored_at: at }, 'Sending is paused after a restore; POST /v1/sending/resume ends the pause');
}

const PAST_TIME = 'give a time that has passed, in ISO 8601 with a zone.';

/** The time can never be moved back, so one in the future would stop every post until then. A minute is for clocks. */
function isToCome(at: string): boolean {
  return Date.parse(at) > Date.now() + 60_000;
}
