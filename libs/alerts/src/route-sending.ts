import { ADAPTERS, explainError, messagesOf, sendDirectly } from '@countersign/channels';
import type { ChannelError, ChannelStore, CurrentChannel, Post } from '@countersign/channels';
import { storable, type AlertRouteSettings } from '@countersign/contracts';
import { unlessAway } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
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

/** In the order in which they are tried. */
export function channelsOf({ channel, fallback }: AlertRouteSettings): string[] {
  return [channel, ...fallback];
}

/** Tries the route's channel, then each fallback. A message in doubt counts as lost: better twice than never. */
export async function sendThrough(store: ChannelStore, { settings }: RouteRow, post: Post): Promise<Sending> {
  const failures: Failure[] = [];
  for (const channel of channelsOf(settings)) {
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

export const NOT_CONFIGURED: ChannelError = {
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
    const sent = await sendDirectly(store, channel, message);
    if (!sent.ok) return sent.error;
    if (sent.doubt) return sent.doubt;
    // An adapter may need the database to judge a reply, and its outage must not pass for a lost message.
    const finding = await unlessAway(adapter.confirm(sent.part, context));
    if (finding?.kind === 'failed') return finding.error;
  }
  return undefined;
}
