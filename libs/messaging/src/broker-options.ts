import type { NodeConnectionOptions } from '@nats-io/transport-node';

/** nats.js ignores credentials in a URL. A cluster is a list of URLs with commas; the first gives the login. */
export function brokerOptions(urls: string): NodeConnectionOptions {
  const servers = urls.split(',').map((url) => new URL(url.trim()));
  const { username = '', password = '', protocol } = servers[0] ?? {};
  const [user, pass] = [decodeURIComponent(username), decodeURIComponent(password)];
  return {
    servers: servers.map(({ host }) => host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(protocol === 'tls:' ? { tls: {} } : {}),
    noAsyncTraces: true,
  };
}
