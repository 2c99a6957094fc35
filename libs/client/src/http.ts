import { problem, Refusal } from '@countersign/contracts';

/** The part of `fetch` that the client uses. */
export type Fetch = (
  url: URL,
  init: {
    method: string;
    headers: Record<string, string>;
    body?: string | Uint8Array;
    signal: AbortSignal;
    redirect: 'manual';
  },
) => Promise<Reply>;
type Reply = Pick<Response, 'status' | 'text' | 'arrayBuffer'> & { readonly headers: Pick<Headers, 'get'> };

export interface ClientOptions {
  /** Where Countersign is. In a browser it defaults to the page's own origin. */
  readonly url?: string;
  /** Leave it out in a browser that has signed in: its cookie is sent instead. */
  readonly token?: string;
  /** How long to go on retrying a request that is safe to repeat. The default is 10 seconds; 0 never retries. */
  readonly retryMs?: number;
  /** Told of each failure that is about to be retried. */
  readonly onRetry?: (failure: Refusal) => void;
  readonly fetch?: Fetch;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** W3C trace context, to continue the caller's trace. */
  readonly traceparent?: string;
}

export interface HttpRequest extends CallOptions {
  readonly method: string;
  readonly path: string;
  readonly query?: Readonly<Record<string, unknown>>;
  readonly body?: { readonly type: string; readonly content: string | Uint8Array };
  /** Sending it twice does no more than sending it once. */
  readonly repeatable: boolean;
  /** For one attempt. */
  readonly timeoutMs: number;
}

const RETRY_MS = 10_000;
const WAIT_MS_FIRST = 100;
const WAIT_MS_MAX = 3000;
const PASSING_STATUSES = new Set([429, 502, 503, 504]);

/** Whether the same request can succeed later. */
export function isPassing(error: unknown): error is Refusal {
  return error instanceof Refusal && PASSING_STATUSES.has(error.status);
}

/** Sends a request, and again while that is safe and may help. `read` is part of each attempt. */
export async function send<Result>(
  options: ClientOptions,
  request: HttpRequest,
  read: (response: Reply) => Promise<Result>,
): Promise<Result> {
  const deadline = Date.now() + (options.retryMs ?? RETRY_MS);
  for (let waitMs = WAIT_MS_FIRST; ; waitMs = Math.min(waitMs * 2, WAIT_MS_MAX)) {
    try {
      return await attempt(options, request, read);
    } catch (error) {
      // A 429 was turned away at the door, so it had no effect.
      if (!isPassing(error) || !(request.repeatable || error.status === 429)) throw error;
      const pauseMs = Math.max(waitMs * (0.5 + Math.random()), Number(error.members.retry_after_s ?? 0) * 1000);
      if (Date.now() + pauseMs > deadline) throw error;
      options.onRetry?.(error);
      await pause(pauseMs, request.signal);
    }
  }
}

async function attempt<Result>(
  options: ClientOptions,
  request: HttpRequest,
  read: (response: Reply) => Promise<Result>,
): Promise<Result> {
  const { method, body, signal, timeoutMs, traceparent } = request;
  const url = urlOf(options, request);
  // Checked here, so that fetch does not quote the token in its own error.
  if (/[^!-~]/.test(options.token ?? ''))
    throw new Refusal(401, 'unauthenticated', 'The token holds a space or a foreign character. Copy it again.');
  const headers = {
    // Another site cannot set this header, so it shows that a request with a cookie is the page's own.
    ...(options.token ? { authorization: `Bearer ${options.token}` } : { 'x-requested-with': 'countersign' }),
    ...(body && { 'content-type': body.type }),
    ...(traceparent && { traceparent }),
  };
  signal?.throwIfAborted();
  // Not AbortSignal.any, which on Node 20 leaks on a long-lived signal.
  const attempting = new AbortController();
  const abort = (): void => attempting.abort();
  const timer = setTimeout(abort, timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    const init = { method, headers, body: body?.content, signal: attempting.signal, redirect: 'manual' as const };
    const response = await (options.fetch ?? (fetch as Fetch))(url, init);
    if (response.status < 200 || response.status > 299) throw await refusalOf(response, url);
    return await read(response);
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof Refusal) throw cause;
    const failure = attempting.signal.aborted
      ? new Refusal(504, 'timeout', `${url.origin} gave no answer in ${timeoutMs / 1000} s. Check that it is healthy.`)
      : new Refusal(503, 'unreachable', `Cannot reach ${url.origin}${why(cause)}. Check that Countersign runs there.`);
    throw Object.assign(failure, { cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

function urlOf({ url: given }: ClientOptions, { path, query = {} }: Pick<HttpRequest, 'path' | 'query'>): URL {
  const base = given ?? (globalThis as { location?: { origin: string } }).location?.origin ?? '';
  if (!/^https?:\/\/[^@]+$/i.test(base) || !URL.canParse(base))
    throw new Refusal(400, 'invalid_url', 'Give the server as a whole address, such as http://127.0.0.1:7420.');
  const url = new URL(base.replace(/\/+$/, '') + path);
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat() as (string | number | boolean | undefined)[]) {
      if (value !== undefined) url.searchParams.append(name, String(value));
    }
  }
  return url;
}

function why(cause: unknown): string {
  const { code = (cause as { cause?: { code?: unknown } }).cause?.code } = cause as { code?: unknown };
  return typeof code === 'string' ? ` (${code})` : '';
}

async function refusalOf(response: Reply, url: URL): Promise<Refusal> {
  const { status, headers } = response;
  const text = await response.text();
  if (!headers.get('content-type')?.startsWith('application/problem+json')) return foreignAnswer(status, url.origin);
  const wait = status === 429 ? { retry_after_s: Number(headers.get('retry-after')) || undefined } : {};
  return Refusal.from({ ...wait, ...problem.parse(JSON.parse(text)) });
}

/** From a proxy, or from another program. Only a proxy's word that the server is away is worth a retry. */
function foreignAnswer(status: number, who: string): Refusal {
  const detail = `${who} answered HTTP ${status}, but not as Countersign does. Check the address, and any proxy.`;
  return new Refusal(PASSING_STATUSES.has(status) ? status : 500, 'unexpected_answer', detail);
}

export async function readJson<Value>(response: Reply): Promise<Value> {
  if (response.status === 204) return null as Value;
  const text = await response.text();
  if (response.headers.get('content-type')?.startsWith('application/json')) return JSON.parse(text) as Value;
  throw foreignAnswer(response.status, 'The server');
}

/** Throws the signal's reason as soon as it is aborted. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
  });
  signal?.throwIfAborted();
}
