import type { ChannelAdapter, Finding, Reply, SendOutcome } from '../adapter.ts';
import { callPlatform, keepReply, type Exchange } from '../platform-http.ts';
import { secretsOf, signature, WebhookConfig } from './config.ts';
import { lookUp, probe, trustIn } from './status.ts';

const DAY_MS = 24 * 3600 * 1000;
const PUBLISHES_ANYTHING =
  'status_url calls a key published that was never sent, so its word is no proof: it must answer 404 for such a key.';
const ANSWER_2XX = 'Check url and secret: the receiver must answer each POST, a ping too, with a 2xx status.';

export const webhook: ChannelAdapter<WebhookConfig, { title: string; text: string }> = {
  kind: 'webhook',
  config: WebhookConfig,
  secretFields: ['secret'],
  confirmsWithoutPayload: true,

  limits: ({ status_url, idempotent }) => ({
    bestProof: status_url ? 'read_back' : 'bare_ok',
    sendRates: [],
    confirmRates: [],
    resendWindowMs: idempotent ? DAY_MS : 0,
    seesTakedown: false,
  }),

  async check(context) {
    const { config, traceparent } = context;
    const outcome = judgeSend(await post(config, `ping_${Date.now()}`, { type: 'ping' }, { traceparent }), config);
    if (outcome.kind !== 'answered') return { ok: false, error: { ...outcome.error, whatToDo: ANSWER_2XX } };
    const finding = config.status_url ? await probe(context, config.status_url) : undefined;
    if (finding?.kind === 'pending' && finding.error) return { ok: false, error: finding.error };
    return { ok: true, unchecked: [], noReadBack: finding?.kind === 'proven' ? PUBLISHES_ANYTHING : undefined };
  },

  render: ({ title, text }) => ({ ok: true, payload: [{ title, text }] }),

  async send({ key, payload }, { config, traceparent }) {
    const headers = { 'idempotency-key': key, traceparent };
    return judgeSend(await post(config, key, { type: 'post', key, ...payload }, headers), config);
  },

  async confirm({ key, reply }, context) {
    const { status_url } = context.config;
    if (!status_url) return byReplyAlone(reply);
    const finding = await lookUp(context, status_url, key);
    if (finding.kind !== 'proven') return finding;
    const trust = await trustIn(context, status_url);
    if (trust === 'did_not_answer') return { kind: 'pending' };
    return trust === 'tells_keys_apart' ? finding : byReplyAlone(reply);
  },
};

function byReplyAlone(reply: Reply | undefined): Finding {
  if (reply && reply.status >= 200 && reply.status < 300)
    return { kind: 'proven', proof: 'acknowledged', record: reply };
  const message = 'The receiver did not say that it got the post, and there is no status_url that can be believed.';
  const error = { class: 'retry', code: 'no_reply', message, whatToDo: 'Look at the receiver.' } as const;
  return { kind: 'failed', error, mayBeLive: true };
}

function post(
  config: WebhookConfig,
  id: string,
  json: object,
  extra: Record<string, string | undefined>,
): Promise<Exchange> {
  const body = JSON.stringify(json);
  const headers = { 'content-type': 'application/json', ...extra, ...signature(config, id, body) };
  return callPlatform({ method: 'POST', url: config.url, headers, body });
}

function judgeSend(exchange: Exchange, config: WebhookConfig): SendOutcome {
  if (exchange.kind !== 'replied')
    return { kind: exchange.kind === 'never_sent' ? 'refused' : 'unknown', error: exchange.error };
  const reply = keepReply(exchange.reply, secretsOf(config));
  const { status } = reply;
  const message = `The receiver answered HTTP ${status}.`;
  if (status >= 200 && status < 300) return { kind: 'answered', reply };
  if (status === 429) {
    const retryAfterMs = Number(exchange.headers['retry-after']) * 1000 || undefined;
    const whatToDo = 'Nothing: it is tried again.';
    return { kind: 'refused', reply, error: { class: 'retry', code: 'rate_limited', message, whatToDo, retryAfterMs } };
  }
  // A redirect may follow a stored post, and a conflict may be with an earlier copy of it.
  if (status >= 400 && status < 500 && status !== 408 && status !== 409) {
    return {
      kind: 'refused',
      reply,
      error: { class: 'config', code: 'platform_refused', message, whatToDo: ANSWER_2XX },
    };
  }
  const whatToDo = 'Look at the receiver: the request may have taken effect.';
  return { kind: 'unknown', reply, error: { class: 'retry', code: 'platform_error', message, whatToDo } };
}
