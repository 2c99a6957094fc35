import { z } from 'zod';
import { httpUrl } from '@countersign/contracts';
import type { ChannelError, Finding } from '../adapter.ts';

// The tools of `countersign channel serve`: the channel interface, step by step. The server keeps nothing about a
// post, so the caller carries each `message` and `reply` on to the next step.

const channel = z.string().describe('The id of a served channel.');
const key = z
  .string()
  .regex(/^[\da-f]{32}$/)
  .describe('32 hex digits, unique to this message and the same in every step.');
const message = z.unknown().describe('As the step before gave it, unchanged.');
const reply = z.object({ status: z.int(), body: z.string().max(10_000) });
const proof = z.enum(['read_back', 'acknowledged', 'attested', 'bare_ok']);

const error = z.object({
  class: z.enum(['retry', 'quota', 'config', 'content']),
  code: z.string().regex(/^[a-z][a-z\d_]{0,63}$/),
  message: z.string().max(2000),
  what_to_do: z.string().max(2000),
  retry_after_ms: z.number().nonnegative().optional(),
});
type WireError = z.infer<typeof error>;

const ok = z.literal(true);
const notOk = z.object({ ok: z.literal(false), error });

export const SERVED_TOOLS = {
  list_channels: {
    description: 'Lists the channels that this server posts to.',
    input: z.object({}),
    output: z.object({ items: z.array(z.object({ id: z.string(), kind: z.string(), proof })) }),
  },
  validate: {
    description: 'Checks a channel’s credentials, permission and reachability without posting.',
    input: z.object({ channel }),
    output: z.object({ ok, proof, unchecked: z.array(z.string()) }).or(notOk),
  },
  split: {
    description: 'Step 1. Converts a Markdown post to the messages that fit the platform. Posts nothing.',
    input: z.object({
      channel,
      title: z.string(),
      text: z.string(),
      article: z.object({ cover: z.string(), author: z.string(), digest: z.string() }).partial().optional(),
    }),
    output: z.object({ ok, messages: z.array(z.unknown()).min(1), needs_prepare: z.boolean() }).or(notOk),
  },
  upload_image: {
    description: 'Holds an image for `prepare`. A post names it by its SHA-256: as `cover`, or as ![](image:SHA256).',
    input: z.object({ base64: z.string() }),
    output: z.object({ ok, sha256: z.string() }).or(notOk),
  },
  prepare: {
    description: 'Step 2, if `needs_prepare`. Uploads a message’s images and saves its draft. No reader sees it.',
    input: z.object({ channel, key, message }),
    output: z.object({ ok, message: z.unknown() }).or(notOk),
  },
  publish: {
    description: 'Step 3. Posts one message. Its result is no proof: call `confirm`. Repeat it only after "refused".',
    input: z.object({ channel, key, message }),
    output: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('answered'), reply }),
      z.object({ kind: z.enum(['refused', 'unknown']), error, reply: reply.optional() }),
    ]),
  },
  confirm: {
    description: 'Step 4. Judges the platform’s record of a message; without a `reply`, looks it up. Never posts.',
    input: z.object({
      channel,
      key,
      message,
      sent_at: z.iso.datetime({ offset: true }),
      reply: reply.optional().describe('As `publish` gave it.'),
      platform_id: z.string().optional().describe('As an earlier `confirm` gave it.'),
    }),
    output: z.discriminatedUnion('kind', [
      z.object({
        kind: z.literal('proven'),
        proof: z.enum(['read_back', 'acknowledged']),
        platform_id: z.string().optional(),
        url: httpUrl.optional().catch(undefined),
        record: reply,
      }),
      z.object({ kind: z.literal('pending'), platform_id: z.string().optional(), error: error.optional() }),
      z.object({ kind: z.literal('failed'), error, may_be_live: z.boolean(), record: reply.optional() }),
    ]),
  },
} as const;

export type ServedTool = keyof typeof SERVED_TOOLS;
export type ServedInput<Tool extends ServedTool> = z.infer<(typeof SERVED_TOOLS)[Tool]['input']>;
export type ServedOutput<Tool extends ServedTool> = z.infer<(typeof SERVED_TOOLS)[Tool]['output']>;

export function errorToWire({ whatToDo, retryAfterMs, ...rest }: ChannelError): WireError {
  return { ...rest, what_to_do: whatToDo, retry_after_ms: retryAfterMs };
}

export function errorFromWire({ what_to_do, retry_after_ms, ...rest }: WireError): ChannelError {
  return { ...rest, whatToDo: what_to_do, retryAfterMs: retry_after_ms };
}

export function findingToWire(finding: Finding): ServedOutput<'confirm'> {
  if (finding.kind === 'failed') {
    const { mayBeLive, ...rest } = finding;
    return { ...rest, error: errorToWire(rest.error), may_be_live: mayBeLive };
  }
  const { platformId: platform_id, ...rest } = finding;
  return rest.kind === 'proven'
    ? { ...rest, platform_id }
    : { ...rest, platform_id, error: rest.error && errorToWire(rest.error) };
}

export function findingFromWire(wire: ServedOutput<'confirm'>): Finding {
  if (wire.kind === 'failed') {
    const { may_be_live, ...rest } = wire;
    return { ...rest, error: errorFromWire(rest.error), mayBeLive: may_be_live };
  }
  const { platform_id: platformId, ...rest } = wire;
  return rest.kind === 'proven'
    ? { ...rest, platformId }
    : { ...rest, platformId, error: rest.error && errorFromWire(rest.error) };
}
