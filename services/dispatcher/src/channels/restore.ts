import { CHANNELS_SCHEMA, type ChannelStore } from '@countersign/channels';
import { instant } from '@countersign/contracts';
import { SetupError } from '@countersign/database';
import type { ServiceCore } from '@countersign/messaging';

export const AFTER_RESTORE = 'a backup was restored';
export const PAST_TIME = 'give a time that has passed, in ISO 8601 with a zone.';

/** For the transaction that loads a backup, so that no dispatcher ever finds its database without the pause. */
export const PAUSE_AFTER_RESTORE = `
  update ${CHANNELS_SCHEMA}.sending set restored_at = greatest(restored_at, clock_timestamp()), all_paused = jsonb_build_object(
    'by', 'dispatcher', 'reason', '${AFTER_RESTORE}',
    'at', to_char(clock_timestamp() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'));`;

/** Takes a restore's time from the environment, so that nothing is sent between the start and a first request. */
export async function pauseIfRestored({ log, name }: ServiceCore, store: ChannelStore): Promise<void> {
  const given = process.env.COUNTERSIGN_RESTORED_AT;
  if (!given) return;
  const { data: at } = instant.safeParse(given);
  if (!at || isToCome(at)) throw new SetupError(`COUNTERSIGN_RESTORED_AT: ${PAST_TIME}`);
  const { restored_at } = await store.sending();
  if (restored_at && restored_at >= new Date(at)) return;
  await store.pauseAll({ by: name, at: new Date().toISOString(), reason: AFTER_RESTORE }, new Date(at));
  log.warn({ restored_at: at }, 'Sending is paused after a restore; POST /v1/sending/resume ends the pause');
}

/** The time can never be moved back, so one in the future would stop every post until then. A minute is for clocks. */
export function isToCome(at: string): boolean {
  return Date.parse(at) > Date.now() + 60_000;
}
