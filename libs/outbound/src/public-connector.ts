import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { callbackify } from 'node:util';
import ipaddr from 'ipaddr.js';
import { buildConnector } from 'undici';

export const ALLOWED_HOSTS_VARIABLE = 'COUNTERSIGN_FETCH_ALLOWED_HOSTS';
export const NOT_PUBLIC = 'NOT_PUBLIC';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

export interface PublicConnectorOptions {
  /** Each `host` or `host:port` that need not be public. By default, those of the host's setting. */
  readonly allowedHosts?: readonly string[];
  readonly resolve?: (hostname: string) => Promise<LookupAddress[]>;
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

export class NotPublic extends Error {
  readonly code: string = NOT_PUBLIC;

  constructor(host: string) {
    super(`${host} is not a public address, and only an admin may enter a private one`);
  }
}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** Opens sockets to public addresses only. It judges each socket, so neither a redirect nor a later DNS answer gets past. */
export function publicConnector({
  allowedHosts = (process.env[ALLOWED_HOSTS_VARIABLE] ?? '').split(/[\s,]+/).filter(Boolean),
  resolve = (name) => lookup(name, { all: true }),
  ...socket
}: PublicConnectorOptions = {}): buildConnector.connector {
  const resolving = (find: typeof resolve): buildConnector.connector =>
    buildConnector({
      ...socket,
      autoSelectFamily: true,
      lookup: (hostname, _options, done) => callbackify(async () => find(hostname))(done),
    });
  const toNamed = resolving(resolve);
  const toPublic = resolving(async (hostname) => {
    const found = await resolve(hostname);
    if (!found.every(({ address }) => isPublicAddress(address))) throw new NotPublic(hostname);
    return found;
  });

  return (target, done) => {
    const { hostname, protocol } = target;
    const name = isIP(hostname) === 6 ? `[${hostname}]` : hostname;
    const port = target.port || (protocol === 'https:' ? '443' : '80');
    if (allowedHosts.some((host) => [name, `${name}:${port}`].includes(host.toLowerCase())))
      return toNamed(target, done);
    // A literal address is connected to without a look-up.
    if (isIP(hostname) && !isPublicAddress(hostname)) return queueMicrotask(() => done(new NotPublic(name), null));
    return toPublic(target, done);
  };
}
