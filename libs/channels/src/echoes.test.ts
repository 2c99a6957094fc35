import { expect, it, onTestFinished } from 'vitest';
import { ADAPTERS } from './adapters.ts';
import { judge } from './common/answer.ts';
import { FEISHU } from './feishu/api.ts';
import { Driver } from './testing/driver.ts';
import { listenOnLoopback, MCP_TOKEN, says, startMcpServer } from './testing/mcp-fixture.ts';

const post = { title: 'News', text: 'Text' };

/** A server that quotes the path and query that it was called by, with slashes escaped as PHP does. */
async function echoing(status: number, fields: object) {
  const server = await listenOnLoopback((request, response) => {
    const body = JSON.stringify({ ...fields, msg: `No route ${request.url}` });
    response.writeHead(status).end(body.replaceAll('/', '\\/'));
  });
  onTestFinished(() => server.close());
  return server.url;
}

it('stores a webhook’s successes without its address, and keeps the post’s link', async () => {
  const link = 'https://blog.example/hook/7';
  const site = await echoing(200, { status: 'failed' });
  const driver = new Driver(ADAPTERS.webhook, { url: `${site}/hook?t=hush`, status_url: `${site}/hook/hush/{key}` });
  const sent = await driver.post(post);
  expect(JSON.stringify([sent, await driver.confirm(sent)])).toMatch(/^(?!.*hush).*No route.*No route/);

  const blog = await listenOnLoopback(({ url }, response) =>
    response
      .writeHead(url?.endsWith('0'.repeat(32)) ? 404 : 200)
      .end(JSON.stringify({ status: 'published', url: link })),
  );
  onTestFinished(() => blog.close());
  const linking = new Driver(ADAPTERS.webhook, { url: `${blog.url}/hook`, status_url: `${blog.url}/hook/{key}` });
  expect(await linking.confirm(await linking.post(post))).toMatchObject({
    kind: 'proven',
    url: link,
    record: { body: expect.stringContaining(link) },
  });
});

it.each([
  [404, {}],
  [200, {}],
  [200, { code: 404 }],
])('stores a proxy’s %i with %j without the address of a chat', async (status, fields) => {
  const config = { url: 'https://open.feishu.cn/hook/0123456789', base_url: `${await echoing(status, fields)}/hush` };
  const sent = await new Driver(ADAPTERS.feishu_robot, config).post(post);
  expect(JSON.stringify(sent)).toMatch(/^(?!.*hush).*No route/);
});

it.each([
  ['open.feishu.cn', 'open.feishu.cn'],
  ['hush.proxy.example', '[secret]'],
])('quotes the host %s in a refusal as %s', (host, shown) => {
  const reply = { status: 400, body: JSON.stringify({ code: 1, msg: `See https://${host}/help` }) };
  const { reply: kept } = judge(FEISHU, reply, {}, [], `https://${host}/open-apis/im`);
  expect(kept?.body).toContain(`See https://${shown}/help`);
});

it('stores an MCP tool’s error without the server’s address', async () => {
  const server = await startMcpServer((tools) => tools.registerTool('add', {}, () => says('/hush has expired', true)));
  onTestFinished(() => server.close());
  const publish = { tool: 'add', arguments: { body: '{text}' } };
  const sent = await new Driver(ADAPTERS.mcp, { url: `${server.url}/hush`, token: MCP_TOKEN, publish }).post(post);
  expect(JSON.stringify(sent)).toMatch(/^(?!.*hush).*has expired/);
});
