import { z } from 'zod';
import { echoesOf, hideSecrets } from '@countersign/contracts';
import type { ChannelError, Reply, SendOutcome } from '../adapter.ts';
import { callPlatform, keepReply, type PlatformRequest } from '../platform-http.ts';
import { chatError, type Cause } from './causes.ts';

type Headers = Readonly<Record<string, string | string[] | undefined>>;

/** A platform's answer to one call. `reply` is fit to be stored; `body` is whole and may hold secrets. */
export type Answer =
  | { readonly kind: 'ok'; readonly body: unknown; readonly reply: Reply; readonly headers: Headers }
  | Failure;

type Failure =
  | { readonly kind: 'refused' | 'unknown'; readonly error: ChannelError; readonly reply?: Reply }
  /** A 2xx that is not in the platform's format, such as a proxy's page. */
  | { readonly kind: 'unreadable'; readonly error: ChannelError; readonly reply: Reply };

/** How a platform says yes and no. */
export interface Envelope {
  readonly platform: string;
  /** The wait after a rate limit, when the reply names none. */
  readonly rateLimitWaitMs: number;
  /** Undefined when the reply is not in the platform's format. `body` is the reply as JSON, if it is JSON. */
  read(body: unknown, reply: Reply): 'ok' | { code: string; text: string; cause: Cause | undefined } | undefined;
}

export interface ChatRequest extends Omit<PlatformRequest, 'body'> {
  readonly json?: unknown;
}

const SECRET_CHARS_MIN = 4;
const WHOLE_REPLY_CHARS_MAX = 1_800;
const QUOTED_CHARS_MAX = 300;
/** No secret, and the platforms' links to their help pages must stay whole. */
const PLATFORM_HOST = /\.(qq\.com|feishu\.cn|larksuite\.com|dingtalk\.com|slack\.com)$/;
const BULKY_FIELDS = new Set(['blocks', 'attachments', 'bot_profile', 'mentions']);

/** Makes one call and classes its answer. */
export async function ask(
  envelope: Envelope,
  { json, ...request }: ChatRequest,
  secrets: readonly (string | undefined)[],
): Promise<Answer> {
  const exchange = await callPlatform(
    json === undefined
      ? request
      : {
          ...request,
          headers: { 'content-type': 'application/json; charset=utf-8', ...request.headers },
          body: JSON.stringify(json),
        },
  );
  if (exchange.kind !== 'replied')
    return { kind: exchange.kind === 'never_sent' ? 'refused' : 'unknown', error: exchange.error };
  return judge(envelope, exchange.reply, exchange.headers, secrets, request.url);
}

/** Classes a reply, fresh or stored. Only the platform's explicit yes under a 2xx is `ok`. */
export function judge(
  envelope: Envelope,
  raw: Reply,
  headers: Headers = {},
  secrets: readonly (string | undefined)[] = [],
  address?: string | URL,
): Answer {
  const { status } = raw;
  const body = parseJson(raw.body);
  const verdict = envelope.read(body, raw);
  const succeeded = status >= 200 && status < 300;
  const isOk = verdict === 'ok' && succeeded;
  // Anything else may come from a proxy, and quote a token in `base_url`.
  const echoes = address && !isOk ? echoesOf(address).filter((echo) => !PLATFORM_HOST.test(echo)) : [];
  const hide = (text: string): string => hideSecrets(text, [...secrets.flatMap(spellingsOf), ...echoes]);
  const reply = keepReply({ status, body: hide(abridge(raw.body, body, hide)) });
  if (isOk) return { kind: 'ok', body, reply, headers };

  const refusal = verdict === 'ok' ? undefined : verdict;
  const said = refusal
    ? keepReply({ status, body: hide(`${refusal.code} ${refusal.text}`).trim().slice(0, QUOTED_CHARS_MAX) }).body
    : `HTTP ${status} with ${describeBody(raw.body)}`;
  const message = `${envelope.platform} answered ${said}.`;
  if (status >= 500 || status === 408 || refusal?.cause === 'platform_error') {
    return { kind: 'unknown', error: chatError('platform_error', message), reply };
  }
  if (refusal?.cause === 'rate_limited' || (status === 429 && !refusal?.cause)) {
    const seconds = Number(headers['retry-after'] ?? headers['x-ogw-ratelimit-reset']);
    const waitMs = seconds > 0 ? seconds * 1000 : envelope.rateLimitWaitMs;
    return { kind: 'refused', error: chatError('rate_limited', message, waitMs), reply };
  }
  if (refusal) return { kind: 'refused', error: chatError(refusal.cause ?? 'platform_refused', message), reply };
  const error = chatError('unexpected_reply', message);
  if (succeeded) return { kind: 'unreadable', error, reply };
  // A redirect may follow a request that was carried out.
  return { kind: status < 400 ? 'unknown' : 'refused', error, reply };
}

/** An unreadable reply is no refusal; it goes on to `confirm`, which finds no proof in it. */
export function sendOutcome(answer: Answer): SendOutcome {
  return answer.kind === 'ok' || answer.kind === 'unreadable' ? { kind: 'answered', reply: answer.reply } : answer;
}

/** The body of an `ok` answer, if it has the expected shape. */
export function bodyOf<Shape>(answer: Answer | undefined, shape: z.ZodType<Shape>): Shape | undefined {
  return answer?.kind === 'ok' ? shape.safeParse(answer.body).data : undefined;
}

/** Why an answer gave no usable body. */
export function errorOf(envelope: Envelope, answer: Answer): ChannelError {
  if (answer.kind !== 'ok') return answer.error;
  return chatError('unexpected_reply', `${envelope.platform} answered OK, but without the fields that it documents.`);
}

/** Whether asking again soon may give another answer. */
export function isPassing(answer: Answer): boolean {
  return answer.kind !== 'ok' && (answer.kind !== 'refused' || answer.error.class === 'retry');
}

/** A result code, which DingTalk sometimes prints as a string. */
export const ResultCode = z.union([z.int(), z.string().regex(/^-?\d+$/)]).transform(String);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined; // Callers class what is not JSON.
  }
}

function spellingsOf(secret: string | undefined): string[] {
  return secret && secret.length >= SECRET_CHARS_MIN ? [secret, encodeURIComponent(secret)] : [];
}

/** Platforms echo the whole message. Cutting such a reply at its end would leave JSON that `confirm` cannot read. */
function abridge(text: string, body: unknown, hide: (text: string) => string): string {
  if (body === undefined || text.length <= WHOLE_REPLY_CHARS_MAX) return text;
  return JSON.stringify(body, (field, value: unknown) => {
    if (BULKY_FIELDS.has(field)) return undefined;
    if (typeof value !== 'string' || value.length <= QUOTED_CHARS_MAX) return value;
    return `${hide(value).slice(0, QUOTED_CHARS_MAX).toWellFormed()}…`;
  });
}

function describeBody(text: string): string {
  if (!text.trim()) return 'no body';
  return text.trimStart().startsWith('<') ? 'an HTML page' : 'a body that is not in its format';
}
