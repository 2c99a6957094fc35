import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ADAPTERS, explainError, type ChannelStore, type CurrentChannel } from '@countersign/channels';
import {
  CALLBACK_PREFIX,
  deleteChannel,
  findActor,
  getChannel,
  listChannelKinds,
  isPublicOnly,
  listChannels,
  pauseChannel,
} from '@countersign/contracts';
import { putChannel, readCursor, Refusal, requireChannels, resumeChannel, toPage } from '@countersign/contracts';
import type { Channel, ChannelSettings, Viewer } from '@countersign/contracts';
import { call, serve, transact } from '@countersign/messaging';
import type { HealthRecord } from '../health/record.ts';
import { viewHealth } from '../health/rules.ts';
import { wakePatrols } from '../health/wake.ts';
import type { Dispatcher, HealthRow } from '../tables.ts';
import type { LiveCheck } from './check.ts';
import { channelNotFound, findChannel } from './find.ts';
import { maskConfig, staysPut, unmaskConfig } from './secrets.ts';
import { pauseBy } from './sending.ts';
import { invalidChannel, readSettings } from './settings.ts';

export function serveChannels(service: Dispatcher, store: ChannelStore, check: LiveCheck, record: HealthRecord): void {
  const show = async (id: string, viewer: Viewer): Promise<Channel> =>
    view(await findChannel(store, id), await record.of([id]), viewer);
  const endPatrol = (id: string): Promise<void> => transact(service, (unit) => wakePatrols(unit, [id]));

  serve(service, putChannel, async ({ params: { id }, body }, { caller }) => {
    const [before] = await store.current([id]);
    if (body.owner && !(await call(service, findActor, { id: body.owner }))) {
      throw invalidChannel(`owner: there is no actor "${body.owner}". Name the person who should repair it.`);
    }
    const owner = body.owner ?? before?.owner ?? caller.id;
    const settings = { ...readSettings({ ...body, config: unmaskConfig(body, before) }), owner };
    const public_only = isPublicOnly(caller, staysPut(settings, before) ? before?.public_only : undefined);
    const result = settings.enabled ? await check.now({ id, ...settings, public_only }) : undefined;
    if (result?.ok === false) throw invalidChannel(explainError(result.error), { reason_code: result.error.code });
    const version =
      before && isUnchanged(before, settings) ? before.version : await store.save(id, { ...settings, public_only });
    await (result ? record.add({ channel: id, version, occasion: 'save', result }) : endPatrol(id));
    return { ...(await show(id, caller)), created: !before, unchecked: [...(result?.unchecked ?? [])] };
  });

  serve(service, listChannelKinds, () => ({
    items: Object.values(ADAPTERS).map(({ kind, secretFields, config }) => ({
      kind,
      secret_fields: [...secretFields],
      config_schema: z.toJSONSchema(config, { io: 'input', unrepresentable: 'any' }),
    })),
  }));

  serve(service, getChannel, ({ params: { id } }, { caller }) => show(id, caller));

  serve(service, listChannels, async ({ query: { limit, cursor } }, { caller }) => {
    const channels = await store.list(readCursor(cursor, z.string()) ?? '', limit + 1);
    const health = await record.of(channels.map(({ id }) => id));
    return toPage(
      channels,
      limit,
      (channel) => view(channel, health, caller),
      ({ id }) => id,
    );
  });

  serve(service, deleteChannel, async ({ params: { id } }) => {
    if (!(await store.remove(id))) throw channelNotFound(id);
    await endPatrol(id);
    return null;
  });

  serve(service, pauseChannel, async ({ params: { id }, body: { reason } }, { caller }) => {
    await store.pause(id, pauseBy(caller.id, reason));
    return show(id, caller);
  });

  serve(service, resumeChannel, async ({ params: { id } }, { caller }) => {
    await store.pause(id, null);
    return show(id, caller);
  });

  serve(service, requireChannels, async ({ channels: ids }) => {
    let reason_code: string | undefined;
    const problems = await Promise.all(
      ids.map(async (id) => {
        const channel = await store.currentOne(id);
        const name = `The channel "${id}"`;
        if (!channel) return `${name} does not exist. Save it first.`;
        if (!channel.enabled) return `${name} is disabled. Enable it first.`;
        const result = await check.recent(channel);
        if (result.ok) return undefined;
        reason_code ??= result.error.code;
        return `${name} fails its check. ${explainError(result.error)}`;
      }),
    );
    if (problems.some(Boolean))
      throw new Refusal(400, 'channel_not_configured', problems.filter(Boolean).join(' '), { reason_code });
    return null;
  });
}

function isUnchanged({ kind, config, confirm, enabled, owner }: CurrentChannel, settings: ChannelSettings): boolean {
  return isDeepStrictEqual({ kind, config, confirm, enabled, owner }, settings);
}

function view(channel: CurrentChannel, healths: ReadonlyMap<string, HealthRow>, viewer: Viewer): Channel {
  const { id, version, kind, config, enabled, confirm, owner, paused, updated_at } = channel;
  const adapter = ADAPTERS[kind];
  const { bestProof } = adapter.limits(config);
  const health = healths.get(id);
  return {
    id,
    version,
    kind,
    config: maskConfig(channel, viewer),
    enabled,
    confirm,
    owner,
    best_proof: bestProof === 'bare_ok' ? 'acknowledged' : bestProof,
    callback_path: adapter.readCallback ? CALLBACK_PREFIX + encodeURIComponent(id) : null,
    paused,
    health: health ? viewHealth(health) : null,
    updated_at: updated_at.toISOString(),
  };
}
