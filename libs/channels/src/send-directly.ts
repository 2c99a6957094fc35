import { randomBytes } from 'node:crypto';
import { isDatabaseOutage } from '@countersign/database';
import type { ChannelError, SentPart } from './adapter.ts';
import { ADAPTERS } from './adapters.ts';
import type { ChannelStore, ChannelVersion } from './store/channel-store.ts';

/** Not `ok` means that nothing went out. With a `doubt`, nobody knows. */
type Sent =
  | { readonly ok: true; readonly part: SentPart<unknown>; readonly doubt?: ChannelError }
  | { readonly ok: false; readonly error: ChannelError };

/** Sends one message that is no run, such as an alert or a test. No intent is recorded, and it is never repeated. */
export async function sendDirectly(
  store: ChannelStore,
  channel: ChannelVersion,
  message: unknown,
  traceparent?: string,
): Promise<Sent> {
  const adapter = ADAPTERS[channel.kind];
  const context = store.contextOf(channel, traceparent);
  const key = randomBytes(16).toString('hex');
  const prepared = (await adapter.prepare?.({ key, payload: message }, context)) ?? { ok: true, payload: message };
  if (!prepared.ok) return prepared;
  const noTurn = await store.awaitTurnToSend(channel).catch((error: unknown) => {
    // Turns are kept in the database, and its outage must still be told.
    if (!isDatabaseOutage(error)) throw error;
  });
  if (noTurn) return { ok: false, error: { ...noTurn, whatToDo: 'Try again in a minute.' } };
  const part = { key, payload: prepared.payload, sentAt: new Date(), callbacks: [] };
  const outcome = await adapter.send(part, context);
  if (outcome.kind === 'refused') return { ok: false, error: outcome.error };
  if (outcome.kind === 'answered') return { ok: true, part: { ...part, reply: outcome.reply } };
  return { ok: true, part: { ...part, unclearReply: outcome.reply }, doubt: outcome.error };
}
