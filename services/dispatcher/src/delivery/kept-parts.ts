import { ADAPTERS, heldToPolicy, sentPartOf, type ChannelStore } from '@countersign/channels';
import type { SentPartRecord } from '@countersign/contracts';
import type { Resend } from './orders.ts';

/**
 * The parts that a "send again" leaves out: those with proof, and those that one more look finds, since the confirmer's
 * last look may be an hour old. Finding one here only holds it back; the confirmer still has to prove it.
 */
export async function keptParts(
  store: ChannelStore,
  channelId: string,
  { parts, proven, channelVersion }: Resend,
  traceparent: string,
): Promise<SentPartRecord[]> {
  async function isLive(part: SentPartRecord, version: number): Promise<boolean> {
    const channel = await store.withCurrentSecrets(await store.version(channelId, version));
    const finding = await ADAPTERS[channel.kind].confirm(sentPartOf(part), store.contextOf(channel, traceparent));
    return heldToPolicy(finding, channel).kind === 'proven';
  }

  const kept: SentPartRecord[] = [];
  for (const part of parts) {
    const { key, channel_version = channelVersion } = part;
    if (proven.includes(key) || (await isLive(part, channel_version))) kept.push({ ...part, channel_version });
  }
  return kept;
}
