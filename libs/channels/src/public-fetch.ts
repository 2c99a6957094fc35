import { Agent, request } from 'undici';
import { NotPublic, publicConnector, type PublicConnectorOptions } from '@countersign/outbound';

const TIMEOUT_MS = 20_000;
const REDIRECTS_MAX = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface PublicFetchOptions extends Pick<PublicConnectorOptions, 'allowedHosts' | 'resolve'> {
  readonly bytesMax: number;
  /** For the whole download, redirects included. */
  readonly timeoutMs?: number;
}

export interface FetchFailure {
  readonly ok: false;
  /** Only `unreachable` may pass by itself. */
  readonly cause: 'not_allowed' | 'too_large' | 'not_served' | 'unreachable';
  /** Names the host alone, since addresses may be signed. */
  readonly message: string;
}

export type Fetched = { readonly ok: true; readonly bytes: Uint8Array } | FetchFailure;

/** Downloads an address that a user or a model wrote, and so must not reach into this host's own network. */
export async function fetchPublic(address: string, options: PublicFetchOptions): Promise<Fetched> {
  const signal = AbortSignal.timeout(options.timeoutMs ?? TIMEOUT_MS);
  let url = URL.parse(address);
  for (let hop = 0; hop <= REDIRECTS_MAX; hop++) {
    if (!url || !/^https?:$/.test(url.protocol)) return failure('not_served', 'Only http and https are fetched.');
    const result = await fetchOnce(url, options, signal);
    if (!('location' in result)) return result;
    url = URL.parse(result.location, url.href);
  }
  return failure('not_served', `The address redirects more than ${REDIRECTS_MAX} times.`);
}

async function fetchOnce(
  url: URL,
  { bytesMax, allowedHosts, resolve }: PublicFetchOptions,
  signal: AbortSignal,
): Promise<Fetched | { location: string }> {
  const agent = new Agent({ connect: publicConnector({ allowedHosts, resolve, signal }), maxResponseSize: bytesMax });
  try {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: agent,
      signal,
      headers: { 'user-agent': 'countersign' },
    });
    if (statusCode === 200) return { ok: true, bytes: await body.bytes() };
    await body.dump({ limit: 1 });
    if (REDIRECTS.has(statusCode) && typeof headers.location === 'string') return { location: headers.location };
    const mayPass = statusCode >= 500 || statusCode === 429;
    return failure(mayPass ? 'unreachable' : 'not_served', `${url.host} answered HTTP ${statusCode}.`);
  } catch (cause) {
    if (cause instanceof NotPublic) return failure('not_allowed', `${url.host} is not a public address.`);
    const code = signal.aborted ? 'timeout' : ((cause as NodeJS.ErrnoException).code ?? 'connection lost');
    return code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE'
      ? failure('too_large', `${url.host} sent more than ${bytesMax} bytes.`)
      : failure('unreachable', `Could not fetch from ${url.host} (${code}).`);
  } finally {
    await agent.destroy();
  }
}

function failure(cause: FetchFailure['cause'], message: string): FetchFailure {
  return { ok: false, cause, message };
}
