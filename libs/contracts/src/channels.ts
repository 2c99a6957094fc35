import { z } from 'zod';
import { CHANNEL_KINDS } from './channel-kinds.ts';
import { filledText, name, page, pageQuery } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';
import { proofGrade } from './run-facts.ts';

export const confirmPolicy = z.strictObject({
  poll_s: z.number().min(0.05).max(86_400).default(30).describe('The first wait between look-ups; it then grows.'),
  timeout_s: z.number().min(0.1).max(604_800).default(1800).describe('With no proof by then, the run fails.'),
  accept: z
    .enum(['read_back', 'acknowledged'])
    .optional()
    .describe('The weakest proof to accept; by default the best that the platform offers.'),
  watch_s: z
    .number()
    .min(0)
    .max(2_592_000)
    .optional()
    .describe('How long a proven post is watched for a takedown, where that shows; by default two days.'),
});
export type ConfirmPolicy = z.infer<typeof confirmPolicy>;

export const channelSettings = z.strictObject({
  kind: z.enum(CHANNEL_KINDS),
  config: z.record(z.string(), z.unknown()),
  enabled: z.boolean().default(true),
  confirm: confirmPolicy.prefault({}),
  owner: name.optional().describe('Who gets the repair ticket when it breaks; by default whoever first saved it.'),
});
export type ChannelSettings = z.infer<typeof channelSettings>;

export const pause = z.object({ by: z.string(), at: z.string(), reason: z.string().nullable() });
export type Pause = z.infer<typeof pause>;

/** One live check of a channel. */
export const channelCheck = z.object({
  ok: z.boolean(),
  checked_at: z.string(),
  version: z.number().int(),
  occasion: z.enum(['save', 'request', 'patrol', 'failed_send']),
  reason_code: z.string().nullable(),
  reason: z.string().nullable().describe('The cause, and what to do.'),
  unchecked: z.array(z.string()).describe('What cannot be known without posting.'),
});
export type ChannelCheck = z.infer<typeof channelCheck>;

export const channelHealth = channelCheck.extend({
  broken_since: z.string().nullable(),
  repair_ticket: z.string().nullable().describe('Its `task_code`, while the channel is broken.'),
});
export type ChannelHealth = z.infer<typeof channelHealth>;

export const channel = z.object({
  id: z.string(),
  version: z.number().int(),
  ...channelSettings.shape,
  config: channelSettings.shape.config.describe(
    'Secrets, in addresses too, read `[secret]`; send a field back to keep it.',
  ),
  owner: z.string(),
  best_proof: proofGrade.describe('The best proof that a post on this channel can get.'),
  callback_path: z.string().nullable().describe("Where this server takes the platform's callbacks, if it has any."),
  paused: pause.nullable(),
  health: channelHealth.nullable().describe('The latest check.'),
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

export const channelKindInfo = z.object({
  kind: z.enum(CHANNEL_KINDS),
  secret_fields: z.array(z.string()),
  config_schema: z.record(z.string(), z.unknown()).describe('The JSON Schema of its `config`.'),
});

export const listChannelKinds = operation({
  service: 'dispatcher',
  name: 'channels.kinds',
  access: 'operator',
  input: z.object({}),
  output: z.object({ items: z.array(channelKindInfo) }),
  http: { method: 'GET', path: '/v1/channel-kinds', summary: 'Each kind of channel, with the fields of its config' },
});

export const deleteChannel = operation({
  service: 'dispatcher',
  name: 'channels.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/channels/{id}', summary: 'Delete a channel', statuses: [204] },
});

export const pauseChannel = operation({
  service: 'dispatcher',
  name: 'channels.pause',
  access: 'operator',
  input: z.object({ params, body: z.strictObject({ reason: filledText(500).optional() }).prefault({}) }),
  output: channel,
  http: { method: 'POST', path: '/v1/channels/{id}/pause', summary: 'Send nothing more on a channel' },
});

export const resumeChannel = operation({
  service: 'dispatcher',
  name: 'channels.resume',
  access: 'operator',
  input: z.object({ params }),
  output: channel,
  http: { method: 'POST', path: '/v1/channels/{id}/resume', summary: 'End a pause; runs that are still in time go on' },
});

export const comingRun = z.object({ schedule: z.string(), due_at: z.string() });
export type ComingRun = z.infer<typeof comingRun>;

export const checkChannel = operation({
  service: 'dispatcher',
  name: 'channels.check',
  access: 'operator',
  input: z.object({ params }),
  output: channelHealth.extend({
    would_fail: z
      .array(comingRun)
      .nullable()
      .describe("After a failed check, each schedule's next run, soonest first; null if the scheduler is away."),
  }),
  http: { method: 'POST', path: '/v1/channels/{id}/check', summary: 'Check a channel now, without posting' },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

export const listChannelChecks = operation({
  service: 'dispatcher',
  name: 'channels.checks',
  access: 'operator',
  input: z.object({ params, query: z.strictObject(pageQuery) }),
  output: page(channelCheck),
  http: { method: 'GET', path: '/v1/channels/{id}/checks', summary: "A channel's checks, newest first" },
});

export const testOutcome = z.object({
  outcome: z.enum(['proven', 'unproven', 'failed']).describe('`failed` means that no reader has it.'),
  proof: proofGrade.nullable(),
  url: z.string().nullable(),
  reason_code: z.string().nullable(),
  reason: z.string().nullable(),
});
export type TestOutcome = z.infer<typeof testOutcome>;

export const testChannel = operation({
  service: 'dispatcher',
  name: 'channels.test',
  access: 'operator',
  input: z.object({
    params,
    body: z.strictObject({ title: filledText(60).optional(), text: filledText(500).optional() }).prefault({}),
  }),
  output: testOutcome,
  http: {
    method: 'POST',
    path: '/v1/channels/{id}/test',
    summary: 'Post a test message, which readers see; on WeChat, save a draft',
  },
  timeoutMs: 100_000,
});

export const CALLBACK_PREFIX = '/callbacks/channels/';

/** A request to a channel's callback address, and the plain text to answer it with. */
export const receiveCallback = operation({
  service: 'confirmer',
  name: 'channels.callback',
  access: 'service',
  input: z.object({ id: name, method: z.string(), query: z.record(z.string(), z.string()), body: z.string() }),
  output: z.object({ status: z.number().int(), body: z.string() }),
  sealed: true,
  // WeChat gives up after five seconds, and then tries again.
  timeoutMs: 4500,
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
