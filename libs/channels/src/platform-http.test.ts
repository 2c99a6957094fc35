import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { callPlatform } from './platform-http.ts';
import { slack } from './slack/slack.ts';
import { Driver } from './testing/driver.ts';
import { listenOnLoopback } from './testing/mcp-fixture.ts';
import { webhook } from './webhook/webhook.ts';

async function hostThat(answer: (socket: Socket) => void) {
  const server = createServer((socket) => socket.once('data', () => answer(socket))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it.each([
  ['a reset', (socket: Socket) => socket.resetAndDestroy()],
  ['noise', (socket: Socket) => socket.end('not TLS, and not HTTP')],
])('knows that %s in the handshake sent nothing, and that one after the request may have', async (_name, answer) => {
  const host = await hostThat(answer);
  const post = (scheme: string) => callPlatform({ method: 'POST', url: `${scheme}://${host}/`, body: 'x' });
  expect(await post('https')).toMatchObject({ kind: 'never_sent', error: { code: 'platform_unreachable' } });
  expect(await post('http')).toMatchObject({ kind: 'no_reply' });
});

it('passes a Slack webhook that refuses the empty probe with a word of its own', async () => {
  const host = await hostThat((socket) => socket.end('HTTP/1.1 400 Bad\r\ncontent-length: 12\r\n\r\nmissing_text'));
  expect(await new Driver(slack, { url: `http://${host}/services/T/B/x` }).check()).toMatchObject({ ok: true });
});

it('says so when a receiver calls a post published that it never got', async () => {
  const receiver = await listenOnLoopback((_request, response) => response.end('{"status":"published"}'));
  onTestFinished(() => receiver.close());
  const driver = new Driver(webhook, { url: receiver.url, status_url: `${receiver.url}/{key}` });
  expect(await driver.check()).toMatchObject({ noReadBack: expect.stringContaining('never sent') });
});
