import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { ADAPTERS, explainError, messagesOf } from '@countersign/channels';
import type { ChannelError, ChannelStore, CurrentChannel, Post } from '@countersign/channels';
import { storable } from '@countersign/contracts';
import { isDatabaseOutage } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import { raiseAlerts, resolveAlerts } from './store.ts';
import type { RouteRow } from './tables.ts';

export interface Failure {
  readonly channel: string;
  readonly error: ChannelError;
  /** The cause and what to do. */
  readonly text: string;
}

export interface Sending {
  /** The channel that took the message, if one did. */
  readonly channel: string | undefined;
  /** The route's own channel comes first. */
  readonly failures: readonly Failure[];
}

/** Tries the route's channel, then each fallback. A message in doubt counts as lost: better twice than never. */
export async function sendThrough(store: ChannelStore, { settings }: RouteRow, post: Post): Promise<Sending> {
  const failures: Failure[] = [];
  for (const channel of [settings.channel, ...settings.fallback]) {
    const failure = await sendTo(store, channel, post);
    if (!failure) return { channel, failures };
    failures.push(failure);
  }
  return { channel: undefined, failures };
}

/** Undefined when the platform took the whole message. */
export async function sendTo(store: ChannelStore, id: string, post: Post): Promise<Failure | undefined> {
  const [channel] = await store.current([id]);
  return sendOn(store, id, channel, post);
}

/** Like `sendTo`, with the channel already read. */
export async function sendOn(
  store: ChannelStore,
  id: string,
  channel: CurrentChannel | undefined,
  post: Post,
): Promise<Failure | undefined> {
  // A fault in one channel must not keep the message from the next.
  const error = channel?.enabled ? await send(store, channel, post).catch(faultOf) : NOT_CONFIGURED;
  return error && { channel: id, error, text: storable(`"${id}": ${explainError(error)}`, 1000) };
}

function faultOf(fault: unknown): ChannelError {
  return { class: 'retry', code: 'internal_error', message: messageOf(fault), whatToDo: 'Check the channel.' };
}

const NOT_CONFIGURED: ChannelError = {
  class: 'config',
  code: 'channel_not_configured',
  message: 'The channel is disabled or deleted.',
  whatToDo: 'Enable it, or give the route another.',
};

const PUBLIC_CHANNEL: ChannelError = {
  class: 'config',
  code: 'channel_invalid',
  message: 'The channel is now an official account, which would publish alerts to its readers.',
  whatToDo: 'Give the route a chat.',
};

async function send(store: ChannelStore, channel: CurrentChannel, post: Post): Promise<ChannelError | undefined> {
  // A route is checked when it is saved, but its channel may be saved as another kind later.
  if (channel.kind === 'wechat_mp') return PUBLIC_CHANNEL;
  const adapter = ADAPTERS[channel.kind];
  const context = store.contextOf(channel);
  const messages = await messagesOf(adapter, post, context);
  if (!messages.ok) return messages.error;
  for (const message of messages.payload) {
    const key = randomBytes(16).toString('hex');
    const prepared = await adapter.prepare?.({ key, payload: message }, context);
    if (prepared?.ok === false) return prepared.error;
    const noTurn = await store.awaitTurnToSend(channel).catch(unlessDatabaseIsAway);
    if (noTurn) return noTurn;
    const part = { key, payload: prepared ? prepared.payload : message };
    const sentAt = new Date();
    const outcome = await adapter.send(part, context);
    if (outcome.kind !== 'answered') return outcome.error;
    const finding = await adapter
      .confirm({ ...part, sentAt, reply: outcome.reply, callbacks: [] }, context)
      .catch(unlessDatabaseIsAway);
    if (finding?.kind === 'failed') return finding.error;
  }
  return undefined;
}

/** Turns and what adapters remember are kept in the database, and its outage must still be told. */
function unlessDatabaseIsAway(error: unknown): undefined {
  if (!isDatabaseOutage(error)) throw error;
}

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
