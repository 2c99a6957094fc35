import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { SetupError } from '@countersign/database/errors';

export const LOOPBACK = '127.0.0.1';

export function isFree(host: string, port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const probe = createServer().once('error', (cause: NodeJS.ErrnoException) => {
      if (cause.code === 'EADDRINUSE') resolve(false);
      else reject(new SetupError(`Cannot listen on ${host}, port ${port} (${cause.code}). Check --host and --port.`));
    });
    probe.listen(port, host, () => probe.close(() => resolve(true)));
  });
}

/** Below the range that systems use for outgoing connections, one of which could take the port during a restart. */
export async function freePort(host: string): Promise<number> {
  for (;;) {
    const port = randomInt(18_000, 32_000);
    if (await isFree(host, port)) return port;
  }
}

export const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::';

/** How a URL on this machine names a server that listens on `host`. */
export function urlHost(host: string): string {
  if (isWildcard(host)) return LOOPBACK;
  return host.includes(':') ? `[${host}]` : host;
}
