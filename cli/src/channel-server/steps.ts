import {
  allowanceOf,
  errorToWire,
  findingToWire,
  messagesOf,
  stateInMemory,
  type ChannelContext,
  type ChannelError,
  type ChannelLimits,
  type ServedInput,
  type ServedOutput,
  type ServedTool,
} from '@countersign/channels';
import type { ChannelEntry } from './channel-file.ts';
import { Images, turnsInMemory } from './memory.ts';

export type Steps = {
  readonly [Tool in ServedTool]: (input: ServedInput<Tool>, traceparent?: string) => Promise<ServedOutput<Tool>>;
};

interface Channel extends ChannelEntry {
  readonly limits: ChannelLimits;
  readonly context: (traceparent?: string) => ChannelContext<unknown>;
}

/** What each tool does: one step of the channel's own adapter. */
export function stepsFor(entries: readonly ChannelEntry[], ownImages: readonly Uint8Array[]): Steps {
  const images = new Images(ownImages);
  const turnFor = turnsInMemory();
  const waitMsFor = ({ id, adapter: { kind }, limits }: Channel, calls: 'send' | 'confirm'): number =>
    turnFor(allowanceOf({ id, kind }, limits, calls));
  const channels = new Map(entries.map((entry) => [entry.id, open(entry, images)]));
  const notServed = (id: string): ChannelError => ({
    class: 'config',
    code: 'channel_not_served',
    message: `The server has no channel "${id}". It has: ${[...channels.keys()].join(', ')}.`,
    whatToDo: 'Set `channel` to one of those, or add it to the server’s file and restart the server.',
  });

  return {
    list_channels: async () => ({
      items: Array.from(channels.values(), ({ id, adapter, limits }) => ({
        id,
        kind: adapter.kind,
        proof: limits.bestProof,
      })),
    }),

    async validate({ channel: id }, traceparent) {
      const channel = channels.get(id);
      if (!channel) return notOk(notServed(id));
      const checked = await channel.adapter.check(channel.context(traceparent));
      if (!checked.ok) return notOk(checked.error);
      const { unchecked, noReadBack } = checked;
      return noReadBack
        ? { ok: true, proof: 'acknowledged', unchecked: [...unchecked, noReadBack] }
        : { ok: true, proof: channel.limits.bestProof, unchecked: [...unchecked] };
    },

    async split({ channel: id, ...post }, traceparent) {
      const channel = channels.get(id);
      if (!channel) return notOk(notServed(id));
      const split = await messagesOf(channel.adapter, post, channel.context(traceparent));
      return split.ok
        ? { ok: true, messages: split.payload, needs_prepare: 'prepare' in channel.adapter }
        : notOk(split.error);
    },

    upload_image: async ({ base64 }) => ({ ok: true, sha256: images.add(Buffer.from(base64, 'base64')) }),

    async prepare({ channel: id, key, message }, traceparent) {
      const channel = channels.get(id);
      if (!channel) return notOk(notServed(id));
      const prepared = await channel.adapter.prepare?.({ key, payload: message }, channel.context(traceparent));
      if (!prepared) return { ok: true, message };
      return prepared.ok ? { ok: true, message: prepared.payload } : notOk(prepared.error);
    },

    async publish({ channel: id, key, message }, traceparent) {
      const channel = channels.get(id);
      if (!channel) return { kind: 'refused', error: errorToWire(notServed(id)) };
      const waitMs = waitMsFor(channel, 'send');
      if (waitMs > 0) return { kind: 'refused', error: errorToWire(tooSoon('sends', waitMs)) };
      const outcome = await channel.adapter.send({ key, payload: message }, channel.context(traceparent));
      return outcome.kind === 'answered' ? outcome : { ...outcome, error: errorToWire(outcome.error) };
    },

    async confirm({ channel: id, key, message, sent_at, reply, platform_id }, traceparent) {
      const channel = channels.get(id);
      if (!channel) return { kind: 'pending', platform_id, error: errorToWire(notServed(id)) };
      const waitMs = waitMsFor(channel, 'confirm');
      if (waitMs > 0) return { kind: 'pending', platform_id, error: errorToWire(tooSoon('look-ups', waitMs)) };
      const part = { key, payload: message, sentAt: new Date(sent_at), reply, platformId: platform_id, callbacks: [] };
      return findingToWire(await channel.adapter.confirm(part, channel.context(traceparent)));
    },
  };
}

function open(entry: ChannelEntry, images: Images): Channel {
  const { adapter, config } = entry;
  const state = stateInMemory();
  return {
    ...entry,
    limits: adapter.limits(config),
    context: (traceparent) => ({ config, state, traceparent, image: async (sha256) => images.get(sha256) }),
  };
}

function notOk(error: ChannelError): Extract<ServedOutput<'validate'>, { ok: false }> {
  return { ok: false, error: errorToWire(error) };
}

function tooSoon(calls: string, retryAfterMs: number): ChannelError {
  const message = `The platform allows no more ${calls} for ${Math.ceil(retryAfterMs / 1000)} s.`;
  return { class: 'retry', code: 'rate_limited', message, whatToDo: 'Try again after that.', retryAfterMs };
}
