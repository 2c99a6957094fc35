import type { ChannelStore, CurrentChannel } from '@countersign/channels';
import { Refusal } from '@countersign/contracts';

export async function findChannel(store: ChannelStore, id: string): Promise<CurrentChannel> {
  const [channel] = await store.current([id]);
  if (!channel) throw channelNotFound(id);
  return channel;
}

export function channelNotFound(id: string): Refusal {
  return new Refusal(404, 'channel_not_found', `There is no channel "${id}". GET /v1/channels lists them.`);
}
