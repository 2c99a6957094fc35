import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ADAPTERS, explainError, type ChannelStore, type CurrentChannel } from '@countersign/channels';
import { deleteChannel, getChannel, listChannels, putChannel, readCursor, Refusal } from '@countersign/contracts';
import { requireChannels, toPage, type Channel, type ChannelSettings } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { Dispatcher } from '../tables.ts';
import { invalidChannel, LiveCheck, readSettings } from './check.ts';
import { hideSecrets, restoreSecrets } from './secrets.ts';

export function serveChannels(service: Dispatcher, store: ChannelStore): void {
  const check = new LiveCheck(store);

  serve(service, putChannel, async ({ params: { id }, body }) => {
    const [before] = await store.current([id]);
    const settings = readSettings({ ...body, config: restoreSecrets(body, before) });
    const result = settings.enabled ? await check.now({ id, ...settings }) : { ok: true as const, unchecked: [] };
    if (!result.ok) throw invalidChannel(explainError(result.error), { reason_code: result.error.code });
    const saved = before && isUnchanged(before, settings) ? before : await store.save(id, settings);
    return { ...view(saved), created: !before, unchecked: [...result.unchecked] };
  });

  serve(service, getChannel, async ({ params: { id } }) => {
    const [channel] = await store.current([id]);
    if (!channel) throw notFound(id);
    return view(channel);
  });

  serve(service, listChannels, async ({ query: { limit, cursor } }) => {
    const channels = await store.list(readCursor(cursor, z.string()) ?? '', limit + 1);
    return toPage(channels, limit, view, ({ id }) => id);
  });

  serve(service, deleteChannel, async ({ params: { id } }) => {
    if (!(await store.remove(id))) throw notFound(id);
    return null;
  });

  serve(service, requireChannels, async ({ channels: ids }) => {
    const problems = await Promise.all(
      (await store.current(ids)).map(async (channel, index) => {
        const name = `The channel "${ids[index]}"`;
        if (!channel) return `${name} does not exist. Save it first.`;
        if (!channel.enabled) return `${name} is disabled. Enable it first.`;
        const result = await check.recent(channel);
        return result.ok ? undefined : `${name} fails its check. ${explainError(result.error)}`;
      }),
    );
    if (problems.some(Boolean)) throw new Refusal(400, 'channel_not_configured', problems.filter(Boolean).join(' '));
    return null;
  });
}

function isUnchanged({ kind, config, confirm, enabled }: CurrentChannel, settings: ChannelSettings): boolean {
  return isDeepStrictEqual({ kind, config, confirm, enabled }, settings);
}

function view(channel: CurrentChannel): Channel {
  const { bestProof } = ADAPTERS[channel.kind].limits(channel.config);
  return {
    ...channel,
    config: hideSecrets(channel),
    owner: 'admin',
    best_proof: bestProof === 'bare_ok' ? 'acknowledged' : bestProof,
    callback_path: null,
    paused: null,
    health: null,
    updated_at: channel.updated_at.toISOString(),
  };
}

function notFound(id: string): Refusal {
  return new Refusal(404, 'channel_not_found', `There is no channel "${id}". GET /v1/channels lists them.`);
}
