import { describe, expect, it, onTestFinished } from 'vitest';
import { isPublicAddress } from '@countersign/outbound';
import { fetchPublic } from './public-fetch.ts';
import { listenOnLoopback } from './testing/mcp-fixture.ts';

// Every name resolves to loopback, and every port is that of a server started here.
const resolve = async () => [{ address: '127.0.0.1', family: 4 }];

async function start() {
  const paths: string[] = [];
  const server = await listenOnLoopback((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://images.test');
    paths.push(pathname);
    if (pathname === '/hang') return;
    const location = pathname === '/loop' ? '/loop' : searchParams.get('to');
    if (location) response.writeHead(302, { location }).end();
    else
      response
        .writeHead(Number(searchParams.get('status') ?? 200))
        .end('x'.repeat(Number(searchParams.get('size') ?? 3)));
  });
  onTestFinished(() => server.close());
  const { port } = new URL(server.url);
  const get = (address: string, options = {}) =>
    fetchPublic(address, { bytesMax: 1000, resolve, allowedHosts: [`images.test:${port}`], ...options });
  return { paths, port, get, allowed: `http://images.test:${port}` };
}

describe('isPublicAddress', () => {
  it.each(['8.8.8.8', '172.32.0.1', '2606:4700::1111', '::ffff:8.8.8.8'])('takes %s', (address) => {
    expect(isPublicAddress(address)).toBe(true);
  });

  // prettier-ignore
  it.each([
    '0.0.0.0', '127.0.0.1', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '198.18.0.1', '224.0.0.1',
    '255.255.255.255', '::', '::1', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::1', '::a00:1',
  ])('refuses %s', (address) => {
    expect(isPublicAddress(address)).toBe(false);
  });
});

describe('fetchPublic', () => {
  it('follows a redirect on a host that is allowed', async () => {
    const { get, allowed } = await start();
    expect(await get(`${allowed}/a?to=/b`)).toEqual({ ok: true, bytes: new TextEncoder().encode('xxx') });
  });

  it.each(['127.0.0.1', '127.1', '2130706433', '0x7f.0.0.1', '[::ffff:127.0.0.1]', 'inside.test'])(
    'never connects to %s, directly or after a redirect',
    async (host) => {
      const { get, paths, port, allowed } = await start();
      const inside = `http://${host}:${port}/inside`;
      expect(await get(inside)).toMatchObject({ cause: 'not_allowed' });
      expect(await get(`${allowed}/outside?to=${encodeURIComponent(inside)}`)).toMatchObject({ cause: 'not_allowed' });
      expect(paths).toEqual(['/outside']);
    },
  );

  it('allows a host on the named port alone', async () => {
    const [{ get }, other] = await Promise.all([start(), start()]);
    expect(await get(other.allowed)).toMatchObject({ cause: 'not_allowed' });
    expect(other.paths).toEqual([]);
  });

  it.each([
    ['/?size=1001', 'too_large'],
    ['/?status=404', 'not_served'],
    ['/?status=503', 'unreachable'],
    ['/loop', 'not_served'],
    ['/?to=data:,x', 'not_served'],
  ])('fails on %s as %s, and names no more than the host', async (path, cause) => {
    const { get, allowed } = await start();
    expect(await get(allowed + path)).toMatchObject({ cause, message: expect.not.stringContaining(path) });
  });

  it('gives up on a server that never answers', async () => {
    const { get, allowed } = await start();
    expect(await get(`${allowed}/hang`, { timeoutMs: 50 })).toMatchObject({ cause: 'unreachable' });
  });
});
