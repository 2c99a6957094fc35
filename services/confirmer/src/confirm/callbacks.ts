import { sql } from 'kysely';
import { ADAPTERS, explainError, type CallbackEvent, type ChannelStore } from '@countersign/channels';
import { receiveCallback, Refusal } from '@countersign/contracts';
import { hurryJobs, serve, transact } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { confirmJob } from './job.ts';

const EVENTS_PER_POST_MAX = 20;
/** Longer than the longest wait for proof and the longest watch together. */
const KEPT_DAYS = 40;

type Pushed = Pick<CallbackEvent, 'id' | 'payload'>;

/** Stores what platforms push, and has the look-up that waits for it made at once. A callback itself accepts nothing. */
export function serveCallbacks(service: Confirmer, store: ChannelStore): void {
  serve(service, receiveCallback, async ({ id, ...request }) => {
    const [channel] = await store.current([id]);
    const reading = channel && ADAPTERS[channel.kind].readCallback?.(request, channel.config);
    if (!reading) throw new Refusal(404, 'channel_not_found', `No channel "${id}" takes callbacks.`);
    if (reading.kind === 'refused')
      service.log.warn({ channel: id, reason: explainError(reading.error) }, 'Refused a callback');
    if (reading.kind === 'event') await storeEvent(service, id, reading.event);
    return reading.answer;
  });
}

function storeEvent(service: Confirmer, channel: string, { id, platformId, payload }: CallbackEvent): Promise<void> {
  return transact(service, async (unit) => {
    const { rows } = await sql<{ job_key: string | null }>`
      insert into callback (channel, platform_id, events) values (${channel}, ${platformId}, ${JSON.stringify([{ id, payload }])})
      on conflict (channel, platform_id) do update set events = callback.events || excluded.events
        where not callback.events @> ${JSON.stringify([{ id }])} and jsonb_array_length(callback.events) < ${EVENTS_PER_POST_MAX}
      returning job_key`.execute(unit.db);
    const waiting = rows[0]?.job_key;
    if (waiting) await hurryJobs(unit, confirmJob, [waiting]);
  });
}

/**
 * The callbacks so far about a post, oldest first, and a wake-up for this job at the next. Both sides write one row,
 * so whichever comes second sees the other.
 */
export async function awaitCallbacks(
  { db }: Confirmer,
  channel: string,
  platformId: string,
  jobKey: string,
): Promise<unknown[]> {
  const { rows } = await sql<{ events: Pushed[] }>`
    with expired as (
      delete from callback where created_at < now() - make_interval(days => ${KEPT_DAYS}) and platform_id <> ${platformId})
    insert into callback (channel, platform_id, job_key) values (${channel}, ${platformId}, ${jobKey})
    on conflict (channel, platform_id) do update set job_key = excluded.job_key
    returning events`.execute(db);
  return rows.flatMap(({ events }) => events.map(({ payload }) => payload));
}
