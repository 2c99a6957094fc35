import { request, type Dispatcher } from 'undici';
import { hideSecrets, siteOf } from '@countersign/contracts';
import { agentFor, ALLOWED_HOSTS_VARIABLE, failedToConnect, NOT_PUBLIC } from '@countersign/outbound';
import { startInner } from '@countersign/telemetry';
import type { ChannelError, Reply } from './adapter.ts';
import { isPublicOnly } from './reach.ts';

const REPLY_TIMEOUT_MS = 15_000;
const KEPT_REPLY_CHARS_MAX = 2_000;

export interface PlatformRequest {
  readonly method: 'GET' | 'POST' | 'PATCH';
  readonly url: string | URL;
  readonly headers?: Record<string, string | undefined>;
  readonly body?: Dispatcher.RequestOptions['body'];
  readonly timeoutMs?: number;
}

export type Exchange =
  | { readonly kind: 'replied'; readonly reply: Reply; readonly headers: Dispatcher.ResponseData['headers'] }
  | { readonly kind: 'never_sent' | 'no_reply'; readonly error: ChannelError };

/** One HTTP request, never repeated or redirected. Errors name the site alone, since platforms put secrets in URLs. */
export async function callPlatform({ url, timeoutMs = REPLY_TIMEOUT_MS, ...rest }: PlatformRequest): Promise<Exchange> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  const span = startInner(rest.method, () => ({
    kind: 'client',
    attributes: { 'http.request.method': rest.method, 'server.address': new URL(url).hostname },
  }));
  try {
    const response = await request(url, { ...rest, dispatcher: agentFor(isPublicOnly()), signal: timeout.signal });
    const reply = { status: response.statusCode, body: await response.body.text() };
    const failure = reply.status >= 400 ? String(reply.status) : undefined;
    span?.end({ error: failure, attributes: { 'http.response.status_code': reply.status, 'error.type': failure } });
    return { kind: 'replied', reply, headers: response.headers };
  } catch (cause) {
    const code = timeout.signal.aborted ? 'timeout' : ((cause as NodeJS.ErrnoException).code ?? 'connection lost');
    span?.end({ error: code, attributes: { 'error.type': code } });
    const host = siteOf(url);
    if (code === NOT_PUBLIC) return { kind: 'never_sent', error: notPublic(host) };
    return failedToConnect(cause)
      ? { kind: 'never_sent', error: unreachable(host, code) }
      : { kind: 'no_reply', error: noReply(host, code) };
  } finally {
    clearTimeout(timer);
  }
}

/** A reply fit to be stored as evidence: short, storable in PostgreSQL, and without the given secrets. */
export function keepReply({ status, body }: Reply, secrets: readonly (string | undefined)[] = []): Reply {
  const hidden = hideSecrets(body, secrets);
  return { status, body: hidden.slice(0, KEPT_REPLY_CHARS_MAX).replaceAll('\0', '').toWellFormed() };
}

export function notPublic(host: string): ChannelError {
  return {
    class: 'config',
    code: 'address_not_public',
    message: `${host} is not a public address.`,
    whatToDo: `Have an admin enter this address, or list its host in ${ALLOWED_HOSTS_VARIABLE}.`,
  };
}

function unreachable(host: string, code: string): ChannelError {
  return {
    class: 'retry',
    code: 'platform_unreachable',
    message: `Could not connect to ${host} (${code}).`,
    whatToDo: 'Check the address, and that this host can reach it.',
  };
}

function noReply(host: string, code: string): ChannelError {
  return {
    class: 'retry',
    code: 'no_reply',
    message: `${host} did not answer (${code}).`,
    whatToDo: 'Look on the platform: the request may have taken effect.',
  };
}
