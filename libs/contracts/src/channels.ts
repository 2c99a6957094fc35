import { z } from 'zod';
import { CHANNEL_KINDS } from './channel-kinds.ts';
import { name, page, pageQuery } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

export const confirmPolicy = z.strictObject({
  poll_s: z.number().min(0.05).max(86_400).default(30).describe('The first wait between look-ups; it then grows.'),
  timeout_s: z.number().min(0.1).max(604_800).default(1800).describe('With no proof by then, the run fails.'),
  accept: z
    .enum(['read_back', 'acknowledged'])
    .optional()
    .describe('The weakest proof to accept; by default the best that the platform offers.'),
});
export type ConfirmPolicy = z.infer<typeof confirmPolicy>;

export const channelSettings = z.strictObject({
  kind: z.enum(CHANNEL_KINDS),
  config: z.record(z.string(), z.unknown()),
  enabled: z.boolean().default(true),
  confirm: confirmPolicy.prefault({}),
});
export type ChannelSettings = z.infer<typeof channelSettings>;

export const channel = z.object({
  id: z.string(),
  version: z.number().int(),
  ...channelSettings.shape,
  config: channelSettings.shape.config.describe('Secret fields read `[secret]`; send that back to keep one.'),
  updated_at: z.string(),
});
export type Channel = z.infer<typeof channel>;

const params = z.object({ id: name });

export const putChannel = operation({
  service: 'dispatcher',
  name: 'channels.put',
  access: 'operator',
  input: z.object({ params, body: channelSettings }),
  output: channel.extend({ created: z.boolean(), unchecked: z.array(z.string()) }),
  http: { method: 'PUT', path: '/v1/channels/{id}', summary: 'Check a channel live and save it', ...createdOrReplaced },
  sealed: true,
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

export const getChannel = operation({
  service: 'dispatcher',
  name: 'channels.get',
  access: 'operator',
  input: z.object({ params }),
  output: channel,
  http: { method: 'GET', path: '/v1/channels/{id}', summary: 'A channel, without its secrets' },
});

export const listChannels = operation({
  service: 'dispatcher',
  name: 'channels.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(channel),
  http: { method: 'GET', path: '/v1/channels', summary: 'List channels' },
});

export const deleteChannel = operation({
  service: 'dispatcher',
  name: 'channels.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/channels/{id}', summary: 'Delete a channel', statuses: [204] },
});

/** Refuses with `channel_not_configured` unless each of these is enabled and passes its live check. */
export const requireChannels = operation({
  service: 'dispatcher',
  name: 'channels.require',
  access: 'service',
  input: z.object({ channels: z.array(z.string()) }),
  output: z.null(),
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});
