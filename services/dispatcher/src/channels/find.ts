import type { ChannelStore, CurrentChannel } from '@countersign/channels';
import { Refusal } from '@countersign/contracts';

export async function findChannel(store: ChannelStore, id: string): Promise<CurrentChannel> {
  const channel = await store.currentOne(id);
  if (!channel) throw channelNotFound(id);
  return channel;
}

export async function findEnabledChannel(store: ChannelStore, id: string): Promise<CurrentChannel> {
  const channel = await findChannel(store, id);
  if (channel.enabled) return channel;
  throw new Refusal(409, 'channel_not_configured', `The channel "${id}" is disabled. Enable it, which checks it.`);
}

export function channelNotFound(id: string): Refusal {
  return new Refusal(404, 'channel_not_found', `There is no channel "${id}". GET /v1/channels lists them.`);
}
