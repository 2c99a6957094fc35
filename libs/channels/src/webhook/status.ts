import { hash } from 'node:crypto';
import { z } from 'zod';
import { secretsIn } from '@countersign/contracts';
import type { ChannelContext, ChannelError, Finding } from '../adapter.ts';
import { parseJson } from '../common/answer.ts';
import { callPlatform, keepReply } from '../platform-http.ts';
import { secretsOf, signature, type WebhookConfig } from './config.ts';

/** No post ever has this key. */
const PROBE_KEY = '0'.repeat(32);
/** A receiver can start to call everything published at any time, as after a bad release. */
const TRUSTED_FOR_MS = 10 * 60_000;
/** Anything shorter in a post's address is taken for the name or id of a site, which its hook has too. */
const TOKEN_CHARS_MIN = 16;

const Status = z.object({ status: z.enum(['published', 'pending', 'failed']), url: z.string().nullish() });

type Context = ChannelContext<WebhookConfig>;
type Trust = 'tells_keys_apart' | 'publishes_anything' | 'did_not_answer';

export async function lookUp({ config, traceparent }: Context, statusUrl: string, key: string): Promise<Finding> {
  const url = statusUrl.replaceAll('{key}', encodeURIComponent(key));
  const exchange = await callPlatform({ method: 'GET', url, headers: { traceparent, ...signature(config, key, '') } });
  if (exchange.kind !== 'replied')
    return { kind: 'pending', error: { ...exchange.error, whatToDo: 'Check status_url.' } };
  const { status, body } = exchange.reply;
  if (status === 404) return { kind: 'pending' };
  const answer = status === 200 ? Status.safeParse(parseJson(body)).data : undefined;
  if (!answer) return { kind: 'pending', error: unreadableStatus(status) };
  if (answer.status === 'pending') return { kind: 'pending' };
  const link = answer.status === 'published' ? unlessItLeaks(answer.url, config) : undefined;
  // To hide what the link shows anyway would only garble the proof.
  const record = keepReply(
    exchange.reply,
    secretsOf(config).filter((secret) => secret && !link?.includes(secret)),
  );
  if (answer.status === 'published') return { kind: 'proven', proof: 'read_back', record, url: link };
  const message = 'The receiver says that it failed to publish the post.';
  const error = { class: 'content', code: 'publish_failed', message, whatToDo: "See the receiver's log." } as const;
  return { kind: 'failed', error, mayBeLive: false, record };
}

/** Asks about a key that was never sent, and remembers for `trustIn` what came of it. */
export async function probe(context: Context, statusUrl: string): Promise<Finding> {
  const finding = await lookUp(context, statusUrl, PROBE_KEY);
  await context.state.remember(nameOf(statusUrl), async () => toRemember(finding), 'tells_keys_apart');
  return finding;
}

/** Whether "published" from this address means anything. It asks at most once in `TRUSTED_FOR_MS` while it does. */
export function trustIn(context: Context, statusUrl: string): Promise<Trust> {
  return context.state.remember(nameOf(statusUrl), () =>
    lookUp(context, statusUrl, PROBE_KEY).then(toRemember),
  ) as Promise<Trust>;
}

function toRemember(probed: Finding): { value: Trust; ttlMs: number } {
  if (probed.kind === 'proven') return { value: 'publishes_anything', ttlMs: 0 };
  if (probed.kind === 'pending' && probed.error) return { value: 'did_not_answer', ttlMs: 0 };
  return { value: 'tells_keys_apart', ttlMs: TRUSTED_FOR_MS };
}

/** Names are stored in the clear. */
const nameOf = (statusUrl: string): string => `trust:${hash('sha256', statusUrl)}`;

/** A post's link may well share the hook's host and path, so only what looks like a token counts. */
function unlessItLeaks(
  link: string | null | undefined,
  { url, status_url = url, secret }: WebhookConfig,
): string | undefined {
  if (!link) return undefined;
  const tokens = [secret ?? [], secretsIn(url), secretsIn(status_url)].flat();
  const leaks = tokens.some((token) => link.includes(token.length < TOKEN_CHARS_MIN ? `=${token}` : token));
  return leaks ? undefined : keepReply({ status: 200, body: link }).body;
}

function unreadableStatus(status: number): ChannelError {
  return {
    class: 'config',
    code: 'unexpected_reply',
    message: `status_url answered HTTP ${status}, without a status that can be read.`,
    whatToDo: 'Have it answer {"status": "published", "pending" or "failed"}, or 404 for a key that it has not seen.',
  };
}
