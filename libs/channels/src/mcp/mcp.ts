import type { ChannelAdapter, ChannelLimits, Post } from '../adapter.ts';
import { POST_CHARS_MAX } from '../markdown/messages.ts';
import { refusal } from './causes.ts';
import { McpConfig } from './config.ts';
import { checkMapped, confirmMapped, sendMapped } from './mapped-tools.ts';
import {
  checkServed,
  confirmServed,
  prepareServed,
  sendServed,
  splitServed,
  type ServedMessage,
} from './served-channel.ts';

/** What the strictest built-in platforms allow. */
const SENDS_PER_MINUTE = 20;

/** Mapped tools take the post whole. A served channel splits it into messages of its own platform. */
export type McpPayload = Post | ServedMessage;

export const mcp: ChannelAdapter<McpConfig, McpPayload> = {
  kind: 'mcp',
  config: McpConfig,
  secretFields: ['url', 'token'],
  limits,

  check(context) {
    const { channel } = context.config;
    return channel ? checkServed(channel, context) : checkMapped(context);
  },

  render({ title, text, article }) {
    if (!text.trim()) return refusal('content_rejected', 'The post has no text.');
    const length = title.length + text.length;
    if (length <= POST_CHARS_MAX) return { ok: true, payload: [{ title, text, ...(article && { article }) }] };
    return refusal('content_too_long', `The post has ${length} characters; the limit is ${POST_CHARS_MAX}.`);
  },

  async split(payload, context) {
    const { channel } = context.config;
    return channel && !isServed(payload) ? splitServed(channel, payload, context) : { ok: true, payload: [payload] };
  },

  async prepare({ key, payload }, context) {
    return isServed(payload) ? prepareServed({ key, payload }, context) : { ok: true, payload };
  },

  send({ key, payload }, context) {
    return isServed(payload) ? sendServed({ key, payload }, context) : sendMapped({ key, payload }, context);
  },

  confirm({ payload, ...sent }, context) {
    return isServed(payload)
      ? confirmServed({ ...sent, payload }, context)
      : confirmMapped({ ...sent, payload }, context);
  },
};

function isServed(payload: McpPayload): payload is ServedMessage {
  return 'channel' in payload;
}

function limits({ channel, proof = 'read_back', confirm, per_minute = SENDS_PER_MINUTE }: McpConfig): ChannelLimits {
  const ofMappedTools = confirm?.text ? 'read_back' : confirm ? 'acknowledged' : 'bare_ok';
  return {
    bestProof: channel ? proof : ofMappedTools,
    sendRates: [{ count: per_minute, perMs: 60_000 }],
    confirmRates: [],
    resendWindowMs: 0,
    seesTakedown: channel !== undefined && proof === 'read_back',
  };
}
