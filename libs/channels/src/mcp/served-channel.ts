import type { z } from 'zod';
import type { CheckResult, Finding, Part, Post, Prepared, SendOutcome, SentPart } from '../adapter.ts';
import { mcpError, refusal } from './causes.ts';
import { CHECK_TIMEOUT_S, notOk, withSession, type McpContext } from './connect.ts';
import {
  errorFromWire,
  findingFromWire,
  SERVED_TOOLS,
  type ServedInput,
  type ServedOutput,
  type ServedTool,
} from './served-tools.ts';
import type { CallFailure, Session } from './session.ts';

const UPLOADED_IMAGE = /\bimage:([\da-f]{64})\b/gi;
/** An article's images may have to be downloaded, and are uploaded one by one. */
const PREPARE_TIMEOUT_S = 300;

/** One message of a channel that `countersign channel serve` offers. */
export interface ServedMessage {
  /** Kept here since the channel may be edited before the proof comes. */
  readonly channel: string;
  readonly message: unknown;
  /** The uploaded images that the server needs, when the message has to be prepared. */
  readonly images?: readonly string[];
}

type Asked<Tool extends ServedTool> = { readonly kind: 'output'; readonly output: ServedOutput<Tool> } | CallFailure;

export async function checkServed(channel: string, context: McpContext): Promise<CheckResult> {
  const checked = unwrap(await askOnce(context, 'validate', { channel }, CHECK_TIMEOUT_S));
  if (!checked.ok) return checked;
  const { proof, unchecked } = checked.payload;
  const { proof: expected = 'read_back' } = context.config;
  if (proof === expected) return { ok: true, unchecked };
  return refusal(
    'proof_mismatch',
    `The best proof of the served channel "${channel}" is "${proof}", not "${expected}".`,
  );
}

export async function splitServed(
  channel: string,
  post: Post,
  context: McpContext,
): Promise<Prepared<ServedMessage[]>> {
  const split = unwrap(await askOnce(context, 'split', { channel, ...post }));
  if (!split.ok) return split;
  const { messages, needs_prepare } = split.payload;
  const named = [post.article?.cover, ...Array.from(post.text.matchAll(UPLOADED_IMAGE), ([, sha256]) => sha256)];
  const images = needs_prepare ? [...new Set(named.flatMap((sha256) => sha256?.toLowerCase() ?? []))] : undefined;
  return { ok: true, payload: messages.map((message) => ({ channel, message, images })) };
}

export async function prepareServed(
  { key, payload }: Part<ServedMessage>,
  context: McpContext,
): Promise<Prepared<ServedMessage>> {
  const { channel, message, images } = payload;
  if (!images) return { ok: true, payload };
  return withSession<Prepared<ServedMessage>>(
    context,
    async (session) => {
      for (const sha256 of images) {
        const bytes = await context.image(sha256);
        // The server may have it itself, and says so if it has not.
        if (!bytes) continue;
        const held = unwrap(await ask(session, 'upload_image', { base64: Buffer.from(bytes).toString('base64') }));
        if (!held.ok) return held;
      }
      const prepared = unwrap(await ask(session, 'prepare', { channel, key, message }, PREPARE_TIMEOUT_S));
      return prepared.ok ? { ok: true, payload: { ...payload, message: prepared.payload.message } } : prepared;
    },
    notOk,
  );
}

export async function sendServed(
  { key, payload: { channel, message } }: Part<ServedMessage>,
  context: McpContext,
): Promise<SendOutcome> {
  const asked = await askOnce(context, 'publish', { channel, key, message });
  if (asked.kind !== 'output') return asked;
  const { output } = asked;
  return output.kind === 'answered' ? output : { ...output, error: errorFromWire(output.error) };
}

export async function confirmServed(part: SentPart<ServedMessage>, context: McpContext): Promise<Finding> {
  const { key, payload, sentAt, reply, platformId } = part;
  const { channel, message } = payload;
  const asked = await askOnce(context, 'confirm', {
    channel,
    key,
    message,
    sent_at: sentAt.toISOString(),
    reply,
    platform_id: platformId,
  });
  return asked.kind === 'output' ? findingFromWire(asked.output) : { kind: 'pending', platformId, error: asked.error };
}

function askOnce<Tool extends ServedTool>(
  context: McpContext,
  tool: Tool,
  input: ServedInput<Tool>,
  timeoutS?: number,
): Promise<Asked<Tool>> {
  return withSession(
    context,
    (session) => ask(session, tool, input, timeoutS),
    (failure) => failure,
  );
}

async function ask<Tool extends ServedTool>(
  session: Session,
  tool: Tool,
  input: ServedInput<Tool>,
  timeoutS?: number,
): Promise<Asked<Tool>> {
  const result = await session.call(tool, input, timeoutS);
  if (result.kind !== 'result') return result;
  const { data } = (SERVED_TOOLS[tool].output as z.ZodType).safeParse(result.value);
  if (data) return { kind: 'output', output: data as ServedOutput<Tool> };
  const message = `The tool "${tool}" did not answer as \`countersign channel serve\` does: ${result.quote}`;
  return { kind: 'unknown', error: mcpError(result.isError ? 'tool_failed' : 'unexpected_reply', message) };
}

function unwrap<Output extends ServedOutput<'validate' | 'split' | 'upload_image' | 'prepare'>>(
  asked: { readonly kind: 'output'; readonly output: Output } | CallFailure,
): Prepared<Extract<Output, { ok: true }>> {
  if (asked.kind !== 'output') return notOk(asked);
  const { output } = asked;
  return output.ok
    ? { ok: true, payload: output as Extract<Output, { ok: true }> }
    : { ok: false, error: errorFromWire(output.error) };
}
