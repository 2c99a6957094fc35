import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Agent, fetch } from 'undici';
import { expect, it, onTestFinished } from 'vitest';
import { NotPublic, publicConnector } from './public-connector.ts';

// Every name resolves to loopback, and the only port is that of the server started here.
const resolve = async () => [{ address: '127.0.0.1', family: 4 }];

it.each(['127.0.0.1', '[::ffff:127.0.0.1]', 'inside.test'])("stops fetch's own redirect to %s", async (host) => {
  const paths: string[] = [];
  const server = createServer((request, response) => {
    paths.push(request.url!);
    response.writeHead(307, { location: `http://${host}:${port}/inside` }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const dispatcher = new Agent({ connect: publicConnector({ resolve, allowedHosts: ['outside.test'] }) });
  onTestFinished(() => dispatcher.destroy().then(() => void server.close()));

  const asking = fetch(`http://outside.test:${port}/outside`, { method: 'POST', body: '{}', dispatcher });
  await expect(asking).rejects.toMatchObject({ cause: expect.any(NotPublic) });
  expect(paths).toEqual(['/outside']);
});
