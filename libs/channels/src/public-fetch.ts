import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { callbackify } from 'node:util';
import ipaddr from 'ipaddr.js';
import { Agent, request } from 'undici';

export const ALLOWED_HOSTS_VARIABLE = 'COUNTERSIGN_FETCH_ALLOWED_HOSTS';

const TIMEOUT_MS = 20_000;
const REDIRECTS_MAX = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export interface PublicFetchOptions {
  readonly bytesMax: number;
  /** For the whole download, redirects included. */
  readonly timeoutMs?: number;
  /** Each `host` or `host:port` that need not be public. By default, those of the host's setting. */
  readonly allowedHosts?: readonly string[];
  readonly resolve?: (hostname: string) => Promise<LookupAddress[]>;
}

export interface FetchFailure {
  readonly ok: false;
  /** Only `unreachable` may pass by itself. */
  readonly cause: 'not_allowed' | 'too_large' | 'not_served' | 'unreachable';
  /** Names the host alone, since addresses may be signed. */
  readonly message: string;
}

export type Fetched = { readonly ok: true; readonly bytes: Uint8Array } | FetchFailure;

class NotPublic extends Error {}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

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
  {
    bytesMax,
    allowedHosts = hostsFromEnvironment(),
    resolve = (name) => lookup(name, { all: true }),
  }: PublicFetchOptions,
  signal: AbortSignal,
): Promise<Fetched | { location: string }> {
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const isNamed = allowedHosts.some((host) => [url.hostname, `${url.hostname}:${port}`].includes(host.toLowerCase()));
  const permits = (address: string): boolean => isNamed || isPublicAddress(address);
  const notAllowed = failure('not_allowed', `${url.host} is not a public address.`);
  // A literal address is connected to without a look-up.
  const literal = url.hostname.replace(/^\[|\]$/g, '');
  if (isIP(literal) && !permits(literal)) return notAllowed;

  // The socket gets the very addresses that were judged, so a second answer from DNS has no say.
  const judgedLookup = callbackify(async (hostname: string): Promise<LookupAddress[]> => {
    const found = await resolve(hostname);
    if (!found.every(({ address }) => permits(address))) throw new NotPublic();
    return found;
  });
  const agent = new Agent({
    connect: { lookup: (hostname, _options, done) => judgedLookup(hostname, done), signal },
    autoSelectFamily: true,
    maxResponseSize: bytesMax,
  });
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
    if (cause instanceof NotPublic) return notAllowed;
    const code = signal.aborted ? 'timeout' : ((cause as NodeJS.ErrnoException).code ?? 'connection lost');
    return code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE'
      ? failure('too_large', `${url.host} sent more than ${bytesMax} bytes.`)
      : failure('unreachable', `Could not fetch from ${url.host} (${code}).`);
  } finally {
    await agent.destroy();
  }
}

function hostsFromEnvironment(): string[] {
  return (process.env[ALLOWED_HOSTS_VARIABLE] ?? '').split(/[\s,]+/).filter(Boolean);
}

function failure(cause: FetchFailure['cause'], message: string): FetchFailure {
  return { ok: false, cause, message };
}
