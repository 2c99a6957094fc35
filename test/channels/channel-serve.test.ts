import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { startWechatSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { mcp } from '../../libs/channels/src/mcp/mcp.ts';
import { Driver } from '../../libs/channels/src/testing/driver.ts';
import { timedOutAfter } from '../../libs/channels/src/testing/timed-out.ts';
import { COVER, imageStore, png, sha256Of } from '../../libs/channels/src/testing/wechat-fixture.ts';

const SERVE = [join(import.meta.dirname, '../../dist/countersign.js'), 'channel', 'serve'];
const TOKEN = 'the-channel-server-token';
const SOON = { timeout: 30_000 };
const [CHART, OWN_COVER] = [png(new Uint8Array(9_000_000)), png('own cover')];
const post = {
  title: '早报',
  text: `今日 **要闻**\n\n![图](image:${sha256Of(CHART)})`,
  article: { cover: sha256Of(COVER) },
};

const folder = mkdtempSync(join(tmpdir(), 'channel-serve-'));
const wechat = await startWechatSimulator({ jobMs: 0 });
const robot = await startWecomRobotSimulator();
const env = { WECHAT_SECRET: wechat.switches.secret };
const channels = `channels:
  - id: news
    kind: wechat_mp
    config:
      app_id: ${wechat.switches.appId}
      secret: \${WECHAT_SECRET}
      cover: "${sha256Of(OWN_COVER)}"
      base_url: ${wechat.baseUrl}
  - { id: team, kind: wecom_robot, config: { url: "${robot.url}" } }
`;
const files = [write('channels.yaml', channels), '--image', write('cover.png', OWN_COVER)];
let server: ChildProcess;
let url: string;
let log = '';

function write(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const driverFor = (config: object) => new Driver(mcp, config, imageStore(COVER, CHART));
const overHttp = (channel: string, more = {}) => driverFor({ url, token: TOKEN, channel, ...more });

beforeAll(async () => {
  server = spawn(process.execPath, [...SERVE, ...files, '--port', '0'], {
    env: { ...env, COUNTERSIGN_CHANNEL_TOKEN: TOKEN },
  });
  for (const output of [server.stdout, server.stderr])
    output!.on('data', (chunk: Buffer) => void (log += chunk.toString()));
  await vi.waitFor(() => expect(log).toContain('Serving news, team at'), SOON);
  url = /http:\S+/.exec(log)![0];
});

afterAll(async () => {
  server.kill();
  await Promise.all([wechat.close(), robot.close()]);
  rmSync(folder, { recursive: true });
});

it('publishes a WeChat article with its images, proves it, and sees its takedown', async () => {
  const driver = overHttp('news');
  Object.assign(driver.context, { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01` });
  expect(await driver.check()).toEqual({ ok: true, unchecked: [] });
  const attempt = await driver.post(post);
  const shown = wechat.posts.at(-1)!;
  expect(shown).toMatchObject({ title: '早报', text: '今日 要闻', images: [expect.any(String)] });
  expect(await driver.confirm(attempt)).toMatchObject({
    kind: 'proven',
    proof: 'read_back',
    url: shown.url,
    platformId: shown.id,
  });
  wechat.takeDown(shown.id);
  expect(await driver.confirm({ ...attempt, platformId: shown.id })).toMatchObject({
    error: { code: 'post_taken_down' },
  });
  await expect.poll(() => log, SOON).toMatch(/"tool":"publish".*"trace_id":"a{32}"/);
});

it('finds an article whose reply never came back, and posts no second one', async () => {
  const before = wechat.posts.length;
  const [part] = await overHttp('news').parts(post);
  const held = wechat.faults.hold('send', 'after');
  const attempt = await timedOutAfter(held.arrived, 1000, () => overHttp('news', { timeout_s: 1 }).send(part!));
  expect(attempt.outcome.kind).toBe('unknown');
  await held.arrived;
  await held.release();
  expect(await overHttp('news').confirm(attempt)).toMatchObject({ kind: 'proven', proof: 'read_back' });
  expect(wechat.posts).toHaveLength(before + 1);
});

it('publishes over stdio, with the server’s own cover', async () => {
  const mcpServers = { local: { command: process.execPath, args: [...SERVE, ...files, '--stdio'], env } };
  vi.stubEnv('COUNTERSIGN_MCP_SERVERS', write('servers.json', JSON.stringify({ mcpServers })));
  const driver = driverFor({ command: 'local', channel: 'news' });
  const attempt = await driver.post({ ...post, article: undefined });
  expect(await driver.confirm(attempt)).toMatchObject({
    kind: 'proven',
    proof: 'read_back',
    url: wechat.posts.at(-1)!.url,
  });
});

it('splits for a robot, and holds all callers to its rate', async () => {
  expect(await overHttp('team').check()).toMatchObject({
    error: { code: 'proof_mismatch', message: expect.stringContaining('"acknowledged"') },
  });
  const driver = overHttp('team', { proof: 'acknowledged' });
  const long = { title: '', text: '测'.repeat(1366 * 11) };
  const parts = [...(await driver.parts(long)), ...(await driver.parts(long))];
  const attempts = await Promise.all(parts.map((part) => driver.send(part)));
  const refused = attempts.filter(({ outcome }) => outcome.kind === 'refused');
  expect(robot.posts).toHaveLength(20);
  expect(refused).toHaveLength(parts.length - 20);
  expect(refused[0]).toMatchObject({
    reply: undefined,
    outcome: { error: { code: 'rate_limited', retryAfterMs: expect.any(Number) } },
  });
  const sent = attempts.find(({ outcome }) => outcome.kind === 'answered')!;
  expect(await driver.confirm(sent)).toMatchObject({ kind: 'proven', proof: 'acknowledged' });
});

it('refuses a wrong token, a web page and an unknown channel', async () => {
  expect(await overHttp('news', { token: 'wrong' }).check()).toMatchObject({ error: { code: 'credentials_invalid' } });
  const headers = { authorization: `Bearer ${TOKEN}`, origin: 'https://page.test' };
  expect((await fetch(url, { method: 'POST', headers })).status).toBe(403);
  expect(await overHttp('nope').check()).toMatchObject({
    error: { message: expect.stringContaining('It has: news, team') },
  });
});

it.each([
  ['no token', channels, env, 'Set COUNTERSIGN_CHANNEL_TOKEN'],
  ['an unset variable', channels, {}, '${WECHAT_SECRET}'],
  ['broken YAML', 'channels:\n  - secret: "hunter2\n', env, 'at line'],
  [
    'a callback token',
    channels.replace('      cover', '      callback_token: hunter2\n      cover'),
    env,
    'no callbacks',
  ],
])('does not start with %s, and says why', async (_name, yaml, variables, why) => {
  const refused = spawn(process.execPath, [...SERVE, write('bad.yaml', yaml)], { env: variables });
  const [stderr, [status]] = await Promise.all([text(refused.stderr), once(refused, 'exit')]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(why) });
  expect(stderr).not.toContain('hunter2');
});

it('finishes a send before it stops, and has logged no secret', async () => {
  const driver = overHttp('news');
  const [part] = await driver.parts(post);
  const held = wechat.faults.hold('send', 'before');
  const sending = driver.send(part!);
  await held.arrived;
  const closed = once(server, 'close');
  server.kill('SIGTERM');
  await held.release();
  expect((await sending).outcome.kind).toBe('answered');
  expect(await closed).toEqual([0, null]);
  for (const secret of [TOKEN, wechat.switches.secret, robot.switches.key]) expect(log).not.toContain(secret);
});
