import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import type { ChannelAdapter, ChannelError, Finding, Reply, SendOutcome } from '../adapter.ts';
import { parseJson } from '../chat/answer.ts';
import { HttpUrl } from '../chat/config.ts';
import { callPlatform, keepReply, type Exchange } from '../platform-http.ts';

const DAY_MS = 24 * 3600 * 1000;
const PROBE_KEY = '0'.repeat(32);

const WebhookConfig = z.strictObject({
  url: HttpUrl.describe('Gets each post as JSON.'),
  status_url: HttpUrl.refine((url) => url.includes('{key}'), 'must hold {key}')
    .optional()
    .describe('Says whether the post with `{key}` is published.'),
  secret: z.string().min(1).max(512).optional().describe('Signs requests as Standard Webhooks.'),
  idempotent: z.boolean().optional().describe('Whether the receiver ignores a key that it has seen in the last day.'),
});
type WebhookConfig = z.infer<typeof WebhookConfig>;

const Status = z.object({ status: z.enum(['published', 'pending', 'failed']), url: z.string().nullish() });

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

  async check({ config, traceparent }) {
    const outcome = judgeSend(await post(config, `ping_${Date.now()}`, { type: 'ping' }, { traceparent }), config);
    if (outcome.kind !== 'answered') return { ok: false, error: { ...outcome.error, whatToDo: ANSWER_2XX } };
    const finding = config.status_url ? await lookUp(config, config.status_url, PROBE_KEY, traceparent) : undefined;
    if (finding?.kind === 'pending' && finding.error) return { ok: false, error: finding.error };
    return { ok: true, unchecked: finding?.kind === 'proven' ? [PUBLISHES_ANYTHING] : [] };
  },

  render: ({ title, text }) => ({ ok: true, payload: [{ title, text }] }),

  async send({ key, payload }, { config, traceparent }) {
    const headers = { 'idempotency-key': key, traceparent };
    return judgeSend(await post(config, key, { type: 'post', key, ...payload }, headers), config);
  },

  confirm({ key, reply }, { config, traceparent }) {
    if (config.status_url) return lookUp(config, config.status_url, key, traceparent);
    if (reply) return Promise.resolve({ kind: 'proven', proof: 'acknowledged', record: reply });
    const message = 'The receiver did not say that it got the post, and there is no status_url to ask.';
    const error = { class: 'retry', code: 'no_reply', message, whatToDo: 'Look at the receiver.' } as const;
    return Promise.resolve({ kind: 'failed', error, mayBeLive: true });
  },
};

const PUBLISHES_ANYTHING =
  'Whether status_url can be believed: it calls a key published that was never sent. Have it answer 404 for those.';
const ANSWER_2XX = 'Check url and secret: the receiver must answer each POST, a ping too, with a 2xx status.';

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

function signature({ secret }: WebhookConfig, id: string, body: string): Record<string, string> {
  if (!secret) return {};
  const isStandard = z.base64().safeParse(secret.replace(/^whsec_/, '')).success;
  const signer = isStandard ? new Webhook(secret) : new Webhook(Buffer.from(secret), { format: 'raw' });
  const now = new Date();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
    'webhook-signature': signer.sign(id, now, body),
  };
}

function judgeSend(exchange: Exchange, config: WebhookConfig): SendOutcome {
  if (exchange.kind !== 'replied')
    return { kind: exchange.kind === 'never_sent' ? 'refused' : 'unknown', error: exchange.error };
  const reply = keep(exchange.reply, config);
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

async function lookUp(config: WebhookConfig, statusUrl: string, key: string, traceparent?: string): Promise<Finding> {
  const url = statusUrl.replaceAll('{key}', encodeURIComponent(key));
  const exchange = await callPlatform({ method: 'GET', url, headers: { traceparent, ...signature(config, key, '') } });
  if (exchange.kind !== 'replied')
    return { kind: 'pending', error: { ...exchange.error, whatToDo: 'Check status_url.' } };
  const { status, body } = exchange.reply;
  if (status === 404) return { kind: 'pending' };
  const answer = status === 200 ? Status.safeParse(parseJson(body)).data : undefined;
  if (!answer) return { kind: 'pending', error: unreadableStatus(status) };
  const record = keep(exchange.reply, config);
  if (answer.status === 'pending') return { kind: 'pending' };
  if (answer.status === 'published') {
    return {
      kind: 'proven',
      proof: 'read_back',
      record,
      url: answer.url ? keep({ status, body: answer.url }, config).body : undefined,
    };
  }
  const message = 'The receiver says that it failed to publish the post.';
  const error = { class: 'content', code: 'publish_failed', message, whatToDo: "See the receiver's log." } as const;
  return { kind: 'failed', error, mayBeLive: false, record };
}

function unreadableStatus(status: number): ChannelError {
  return {
    class: 'config',
    code: 'unexpected_reply',
    message: `status_url answered HTTP ${status}, without a status that can be read.`,
    whatToDo: 'Have it answer {"status": "published", "pending" or "failed"}, or 404 for a key that it has not seen.',
  };
}

/** A receiver may echo the address that it was called by, and a query often holds a token. */
function keep(reply: Reply, { url, status_url, secret }: WebhookConfig): Reply {
  const queryValues = [url, status_url ?? ''].flatMap((address) => [
    ...new URLSearchParams(address.split('?')[1]).values(),
  ]);
  return keepReply(reply, [secret, ...queryValues.filter(({ length }) => length >= 8)]);
}
