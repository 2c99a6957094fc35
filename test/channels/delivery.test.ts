import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { startFeishuAppSimulator, startWechatSimulator, startWecomAppSimulator } from '@countersign/simulators';
import { feishuAppConfig, wecomAppConfig } from '../../libs/channels/src/testing/chat-fixtures.ts';
import { FIXTURES } from '../../libs/channels/src/testing/fixtures.ts';
import { listenOnLoopback, MCP_TOKEN, says, startMcpServer } from '../../libs/channels/src/testing/mcp-fixture.ts';
import { png, wechatConfig } from '../../libs/channels/src/testing/wechat-fixture.ts';
import { NEVER, PROGRAM, runsOf, until } from '../support/index.ts';
import { idOf, startBench, type Bench } from './platforms.ts';

let bench: Bench;
const imageHost = await listenOnLoopback((_request, response) => response.end(png('photo')));
const named = (name: string) => FIXTURES.find((fixture) => fixture.name === name)!;

beforeAll(async () => {
  bench = await startBench({ env: { COUNTERSIGN_FETCH_ALLOWED_HOSTS: new URL(imageHost.url).host } });
  bench.own(imageHost);
  await bench.replica(['dispatcher', 'confirmer']);
});

afterAll(() => bench?.stop());

describe.concurrent('every platform', () => {
  it.each(FIXTURES)('$name: gets one post, and the proof that it can give', async (fixture) => {
    const id = idOf(fixture.name);
    const { simulator } = await bench.platform(id, fixture);
    const run = await bench.post(id);
    expect(run).toMatchObject({ status: 'SUCCESS', proof: fixture.proof });
    expect(simulator.posts).toHaveLength(1);
    expect((await bench.admin.ticket(run.task_code)).events.at(-1)).toMatchObject({
      actor: 'confirmer',
      facts: { content_sha256: expect.any(String), proofs: [{ record: { status: 200 } }] },
    });
  });

  const HTML = '<html>Sign in</html>';
  it.each([
    ['Feishu robot', 'keyword_missing', { code: 19024, msg: 'Key Words Not Found' }, false],
    ['DingTalk robot', 'keyword_missing', { errcode: 310000, errmsg: 'keywords not in content' }, false],
    ['WeCom robot', 'unexpected_reply', HTML, true],
    ['Slack webhook', 'unexpected_reply', '', true],
    ['Feishu app', 'unexpected_reply', HTML, true],
    ['Slack bot', 'unexpected_reply', '', true],
  ])('D2: %s answers 200, and the run fails with %s', async (name, reason_code, body, may_be_live) => {
    const id = idOf(`d2 ${name}`);
    const { simulator } = await bench.platform(id, named(name), { confirm: { timeout_s: 1 } });
    simulator.faults.answer('send', { body });
    expect(await bench.post(id)).toMatchObject({ status: 'FAILED', reason_code, may_be_live });
    expect(simulator.posts).toEqual([]);
  });

  it.each([
    ['WeCom robot', '测'.repeat(1366), '测', 1366],
    ['Slack bot', `\`\`\`\n${'q'.repeat(4100)}\n\`\`\``, 'q', 4100],
  ])('D12: %s gets a long text whole, with a proof for each part', async (name, template, letter, count) => {
    const id = idOf(`d12 ${name}`);
    const { simulator } = await bench.platform(id, named(name), { schedule: { title: 'Long', template } });
    const run = await bench.post(id);
    expect(run.status).toBe('SUCCESS');
    expect(simulator.posts.flatMap(({ text }) => text.split(letter).slice(1))).toHaveLength(count);
    expect(simulator.posts.length).toBeGreaterThan(1);
    expect((await bench.admin.ticket(run.task_code)).events.at(-1).facts.proofs).toHaveLength(simulator.posts.length);
  });

  it.each([
    ['Slack bot', { template: 'memory low (< 10% left) <!channel>' }, 'memory low (< 10% left)'],
    ['Feishu robot', { title: '<at user_id="all">all</at>' }, 'user_id'],
  ])('D15: on %s a mention stays text', async (name, schedule, shown) => {
    const id = idOf(`d15 ${name}`);
    const { simulator } = await bench.platform(id, named(name), { schedule });
    expect((await bench.post(id)).status).toBe('SUCCESS');
    expect(simulator.posts).toMatchObject([{ mentions: [] }]);
    expect(`${simulator.posts[0]!.title} ${simulator.posts[0]!.text}`).toContain(shown);
  });

  it('D13: shows who was missed, and sending again reaches only them', async () => {
    const wecom = bench.own(await startWecomAppSimulator({ users: ['alice', 'bob', 'carol'], unlicensed: ['bob'] }));
    await bench.save('d13', 'wecom_app', { ...wecomAppConfig(wecom), to_user: 'Alice|Bob|Carol' });
    const reached = () => wecom.posts.flatMap(({ recipients }) => recipients);
    const run = await bench.post('d13');
    expect(run).toMatchObject({
      status: 'FAILED',
      reason_code: 'recipient_invalid',
      reason: expect.stringContaining('Bob'),
    });
    expect(reached()).toEqual(['alice', 'carol']);

    expect((await bench.answer(run.task_code, 'retry')).status).toBe(202);
    expect(await bench.reaches(run.task_code)).toMatchObject({ status: 'FAILED', may_be_live: true });
    wecom.switches.unlicensed = [];
    await bench.answer(run.task_code, 'retry');
    expect(await bench.reaches(run.task_code)).toMatchObject({ status: 'SUCCESS' });
    expect(reached()).toEqual(['alice', 'carol', 'bob']);
  });

  it('D14: paces 25 posts from two replicas and two channels to a robot that allows 20, and holds up no other', async () => {
    const { simulator, config } = await bench.platform('d14', named('WeCom robot'));
    await bench.save('d14-twin', 'wecom_robot', config);
    await bench.platform('d14-other', named('WeCom robot'));
    const checks = simulator.requests.length;
    await Promise.all(Array.from({ length: 25 }, (_, n) => bench.fire(n % 2 ? 'd14' : 'd14-twin')));
    const waiting = `kind = 'send' and lane in ('d14', 'd14-twin') and run_at > now() + interval '15 s'`;
    // The checks went to the robot too.
    await until(async () => (await bench.sql(`select from dispatcher.job where ${waiting}`)).length === 5 + checks);
    await until(() => simulator.posts.length === 20 - checks);
    expect((await bench.post('d14-other')).status).toBe('SUCCESS');

    // A minute and a bit pass, for both sides.
    simulator.clock.advance(65_000);
    await bench.sql(`
      update channels.pace set pace = jsonb_set(pace, '{turns}',
        (select jsonb_agg(turn::bigint - 65000) from jsonb_array_elements(pace -> 'turns') turn)) 
      where lane like 'wecom_robot:send:%' and jsonb_array_length(pace -> 'turns') = 20;
      update dispatcher.job set run_at = now() where ${waiting}`);
    const successes = async (id: string) =>
      (await runsOf(bench.admin, id)).filter(({ status }) => status === 'SUCCESS');
    await until(async () => (await successes('d14')).length + (await successes('d14-twin')).length === 25);
    expect([simulator.posts.length, simulator.requests.length - checks]).toEqual([25, 25]);
  });

  it('refuses an app that may not read back, unless its acknowledgement is chosen as proof', async () => {
    const feishu = bench.own(await startFeishuAppSimulator({ scopes: ['im:message:send_as_bot'] }));
    const save = (confirm: object) => bench.save('blind', 'feishu_app', feishuAppConfig(feishu), { confirm });
    await expect(save({})).rejects.toThrow(/channel_invalid.*im:message:readonly.*confirm.accept/);
    await save({ accept: 'acknowledged' });
    expect(await bench.post('blind')).toMatchObject({ status: 'SUCCESS', proof: 'acknowledged' });
  });

  it('raises an alert when a Feishu message is recalled', async () => {
    const feishu = bench.own(await startFeishuAppSimulator());
    await bench.save('recalled', 'feishu_app', feishuAppConfig(feishu), { confirm: { poll_s: 0.05, watch_s: 40 } });
    const { task_code } = await bench.post('recalled');
    feishu.recall(feishu.posts[0]!.id);
    expect(await bench.alert('recalled', 'post_taken_down')).toMatchObject({ task_code });
  });
});

describe.concurrent('WeChat', () => {
  it('D7: fails a job that ends badly after errcode 0', async () => {
    await bench.wechat('d7-failed', { publishOutcome: 3 });
    expect(await bench.post('d7-failed')).toMatchObject({
      status: 'FAILED',
      reason_code: 'publish_failed',
      may_be_live: false,
    });
  });

  it.each([
    ['polled', {}, { poll_s: 0.05, watch_s: 40 }],
    ['pushed', { callbackMode: 'safe', pushesTakedowns: true }, { poll_s: 3600, timeout_s: 3600, watch_s: 100_000 }],
  ] as const)('D7: alerts on a takedown that is %s, and the run stays a success', async (how, switches, confirm) => {
    const wechat = await bench.wechat(`d7-${how}`, switches, { confirm });
    const { task_code } = await bench.post(`d7-${how}`);
    await until(
      async () =>
        (
          await bench.sql(`select from confirmer.job where lane = 'd7-${how}' and progress ->> 'stage' = 'accepted'`)
        )[0],
    );
    wechat.takeDown(wechat.posts[0]!.id, 6);
    expect(await bench.alert(`d7-${how}`, 'post_taken_down')).toMatchObject({
      task_code,
      summary: expect.stringContaining('banned'),
    });
    expect((await bench.reaches(task_code)).status).toBe('SUCCESS');
  });

  it('D8: stuck jobs leave half of the polls to others, are submitted once, and a callback still proves them', async () => {
    const wechat = await bench.wechat(
      'd8',
      { jobMs: Infinity, callbackMode: 'safe' },
      { confirm: { poll_s: 0.05, timeout_s: 600 } },
    );
    const codes = await Promise.all([1, 2, 3, 4].map(() => bench.fire('d8')));
    const resting = `select from confirmer.job where lane = 'd8' and run_at > now() + interval '5 min'`;
    await until(async () => (await bench.sql(resting)).length === 4);
    expect(wechat.calls('freepublish/get')).toBeLessThanOrEqual(45 + 3 * 8);
    wechat.settle();
    for (const code of codes)
      expect(await bench.reaches(code)).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
    expect(wechat.calls('freepublish/submit')).toBe(4);
  });

  it('D9: refuses an account that may not publish, whose drafts a person then publishes and attests', async () => {
    const wechat = await bench.wechat('d9', { account: 'unverified' }, { config: { mode: 'draft' } });
    const refusal = await bench.admin.send('PUT', '/v1/channels/d9', {
      kind: 'wechat_mp',
      config: wechatConfig(wechat),
    });
    expect(refusal.body).toMatchObject({
      status: 400,
      code: 'channel_invalid',
      detail: expect.stringContaining('draft'),
    });

    const run = await bench.post('d9');
    expect(run).toMatchObject({ status: 'FAILED', reason_code: 'awaiting_attestation', may_be_live: true });
    expect([wechat.drafts.size, (await bench.admin.ticket(run.task_code)).owner_id]).toEqual([1, 'admin']);
    wechat.publishByHand([...wechat.drafts.keys()][0]!);
    const { url } = wechat.posts[0]!;
    expect((await bench.answer(run.task_code, 'attest', { url })).status).toBe(200);
    expect(await bench.reaches(run.task_code)).toMatchObject({ status: 'SUCCESS', proof: 'attested', url });
  });

  it('D10: uploads an image that is hosted elsewhere', async () => {
    const wechat = await bench.wechat('d10', {}, { schedule: { template: `新品\n\n![](${imageHost.url}/a.png)` } });
    expect(await bench.post('d10')).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
    expect(wechat.posts[0]!.images).toEqual([expect.not.stringContaining(imageHost.url)]);
  });

  it.each([
    [0, { status: 'FAILED', reason_code: 'nobody_reached' }],
    [120, { status: 'SUCCESS', proof: 'acknowledged' }],
  ])('D11: judges a mass send to %i followers by its callback', async (followers, expected) => {
    await bench.wechat(`d11-${followers}`, { followers, callbackMode: 'safe' }, { config: { mode: 'mass_send' } });
    expect(await bench.post(`d11-${followers}`)).toMatchObject(expected);
  });

  it('answers the handshake, stores a repeated callback once, and refuses one that is wrongly signed', async () => {
    const wechat = await bench.wechat('pushes', { callbackMode: 'safe' });
    expect(await wechat.verifyCallbackUrl()).toBe(true);
    await bench.post('pushes');
    const { event, delivered } = wechat.callbacks[0]!;
    expect([await delivered, await wechat.pushEvent(event)]).toMatchObject([{ text: 'success' }, { text: 'success' }]);
    expect(await bench.sql(`select events from confirmer.callback where channel = 'pushes'`)).toMatchObject([
      { events: [{}] },
    ]);
    wechat.switches.callbackToken = 'anotherToken';
    expect(await wechat.pushEvent(event)).toMatchObject({ status: 403 });
    expect((await fetch(`${bench.url}/callbacks/channels/absent`)).status).toBe(404);
  });

  it('proves an article with the new secret when the old one is revoked while it waits', async () => {
    const wechat = await bench.wechat('revoked', { jobMs: Infinity }, { confirm: { poll_s: 1 } });
    const code = await bench.fire('revoked');
    await until(() => wechat.calls('freepublish/get') > 0);
    wechat.switches.secret = 'the-new-app-secret';
    wechat.clock.advance(3 * 3600_000); // Past the life of its token.
    wechat.settle();
    await bench.save('revoked', 'wechat_mp', wechatConfig(wechat));
    expect(await bench.reaches(code)).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
  });

  it('refuses a schedule with no cover', async () => {
    await bench.wechat('bare');
    const body = { ...NEVER, title: '早报', template: '要闻', channels: ['bare'] };
    expect((await bench.admin.send('PUT', '/v1/schedules/bare', body)).body).toMatchObject({
      status: 400,
      code: 'cover_missing',
    });
  });
});

describe.concurrent('MCP', () => {
  it.each([
    ['says ok', says('ok'), 'confirmation_timeout', 'does not show the post'],
    ['fails', says('disk full', true), 'tool_failed', 'disk full'],
  ])('D3: a tool that %s without posting is never accepted', async (how, result, reason_code, reason) => {
    const server = await startMcpServer((tools) => {
      tools.registerTool('add', {}, () => result);
      tools.registerTool('get', {}, () => says('No such note.', true));
    });
    const config = {
      url: bench.own(server).url,
      token: MCP_TOKEN,
      publish: { tool: 'add', arguments: { ref: '{key}', body: '{text}' } },
    };
    const id = idOf(`d3 ${how}`);
    expect((await bench.admin.send('PUT', `/v1/channels/${id}`, { kind: 'mcp', config })).status).toBe(400);
    const confirm = { tool: 'get', arguments: { ref: '{key}' }, text: 'body' };
    await bench.save(id, 'mcp', { ...config, confirm }, { confirm: { timeout_s: 1 } });
    expect(await bench.post(id)).toMatchObject({
      status: 'FAILED',
      reason_code,
      may_be_live: true,
      reason: expect.stringContaining(reason),
    });
  });

  it('keeps asking the server that got a post, although another has a post with its id', async () => {
    const asked = { old: 0, next: 0 };
    const configOf = async (name: keyof typeof asked, state: string) => {
      const server = await startMcpServer((tools) => {
        tools.registerTool('add', {}, () => says({ id: 1 }));
        tools.registerTool('get', { inputSchema: z.object({ id: z.literal(1) }) }, () =>
          says({ state, asked: ++asked[name] }),
        );
      });
      const confirm = { tool: 'get', arguments: { id: '{id}' }, status: { path: 'state', published: ['live'] } };
      const publish = { tool: 'add', arguments: { body: '{text}' }, id: 'id' };
      return { url: bench.own(server).url, token: MCP_TOKEN, publish, confirm };
    };
    await bench.save('moved', 'mcp', await configOf('old', 'queued'));
    await bench.fire('moved');
    await until(() => asked.old > 0);
    await bench.save('moved', 'mcp', await configOf('next', 'live'));
    const before = asked.old;
    await until(() => asked.old > before + 1 || asked.next > 0);
    expect(asked.next).toBe(0);
  });

  it('publishes a WeChat article through `countersign channel serve`', async ({ onTestFinished }) => {
    const wechat = bench.own(await startWechatSimulator());
    const file = join(bench.home, 'served.yaml');
    writeFileSync(
      file,
      JSON.stringify({ channels: [{ id: 'news', kind: 'wechat_mp', config: wechatConfig(wechat) }] }),
    );
    const env = { COUNTERSIGN_CHANNEL_TOKEN: 'the-channel-server-token' };
    const server = spawn(process.execPath, [PROGRAM, 'channel', 'serve', file, '--port', '0'], { env });
    onTestFinished(() => void server.kill());
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => void (output += chunk));
    const url = await until(() => /http:\S+/.exec(output)?.[0]);

    await bench.save('served', 'mcp', { url, token: env.COUNTERSIGN_CHANNEL_TOKEN, channel: 'news' });
    const run = await bench.post('served');
    expect(run).toMatchObject({ status: 'SUCCESS', proof: 'read_back', url: wechat.posts[0]?.url });
    expect(wechat.posts).toHaveLength(1);
    await until(() => output.includes(run.trace_id));
  });
});

it('logged no error', () => {
  expect(bench.logs().filter(({ level }) => level === 'error')).toEqual([]);
});
