import {
  feishuError,
  startDingtalkRobotSimulator,
  startFeishuAppSimulator,
  startFeishuRobotSimulator,
  startSlackSimulator,
  startWecomAppSimulator,
  startWecomRobotSimulator,
  type FeishuAppOptions,
  type SlackOptions,
  type WecomAppOptions,
} from '@countersign/simulators';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ADAPTERS } from '../adapters.ts';
import { signDingtalk } from '../dingtalk/api.ts';
import { signFeishu } from '../feishu/api.ts';
import { CHAT_FIXTURES, feishuAppConfig, slackBotConfig, wecomAppConfig } from '../testing/chat-fixtures.ts';
import { Driver } from '../testing/driver.ts';

const MINUTE_MS = 60_000;
const post = { title: '日报', text: 'All **42** checks passed 🎉, see https://e.example/a?b=1&c=2' };

async function started<Simulator extends { close(): Promise<void> }>(starting: Promise<Simulator>): Promise<Simulator> {
  const simulator = await starting;
  onTestFinished(() => simulator.close());
  return simulator;
}

async function wecom(options: WecomAppOptions = {}, config = {}) {
  const simulator = await started(startWecomAppSimulator(options));
  return { simulator, driver: new Driver(ADAPTERS.wecom_app!, { ...wecomAppConfig(simulator), ...config }) };
}

async function feishu(options: FeishuAppOptions = {}) {
  const simulator = await started(startFeishuAppSimulator(options));
  return { simulator, driver: new Driver(ADAPTERS.feishu_app!, feishuAppConfig(simulator)) };
}

async function slack(options: SlackOptions = {}) {
  const simulator = await started(startSlackSimulator(options));
  return { simulator, driver: new Driver(ADAPTERS.slack!, slackBotConfig(simulator)) };
}

describe.each(CHAT_FIXTURES)('$name', (fixture) => {
  async function deliver(title: string, text: string) {
    const { simulator, config } = await fixture.start();
    onTestFinished(() => simulator.close());
    const driver = new Driver(ADAPTERS[fixture.kind]!, config);
    for (const part of await driver.parts({ title, text })) {
      simulator.clock.advance(3000);
      expect(await driver.confirm(await driver.send(part))).toMatchObject({ kind: 'proven', proof: fixture.proof });
    }
    return { posts: simulator.posts, shown: simulator.posts.map((message) => message.text).join('') };
  }

  it('shows mentions as text, and pings nobody', async () => {
    const tags = '<at user_id="all"></at> <@all> <!channel>';
    const { posts, shown } = await deliver(tags, `memory low (< 10% left) ${tags}`);
    expect(posts.map(({ mentions }) => mentions)).toEqual([[]]);
    expect(shown).toMatch(/memory low \(< 10% left\) .at user_id="all">.*!channel>/);
  });

  it.each([
    ['4,098 bytes of Chinese', '测'.repeat(1366), /测/g, 1366],
    ['a code block of 4,100 characters', `\`\`\`\n${'x'.repeat(4100)}\n\`\`\``, /x/g, 4100],
    ['more than the largest message', '"测\\ '.repeat(5000), /测/g, 5000],
    [
      'links, emoji and entities',
      `${post.text} [测 & <b>](https://e.example/) a@e.example &lt; 1️⃣\n\n`.repeat(9),
      /测/g,
      9,
    ],
  ])('delivers all of %s', async (_name, text, mark, count) => {
    expect((await deliver('', text)).shown.match(mark)).toHaveLength(count);
  });
});

describe('robots', () => {
  it('sign as the platforms do', () => {
    expect(signFeishu('1599360473', 'secret')).toBe('q4jswNiMy51J5JuQV566yJat0/lQ/c+22kINzUgKsGU=');
    expect(signDingtalk('1700000000000', 'SECtest')).toBe('aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=');
  });

  describe.each([
    ['feishu_robot', startFeishuRobotSimulator, '19024'],
    ['dingtalk_robot', startDingtalkRobotSimulator, '310000'],
  ] as const)('%s', (kind, start, keywordCode) => {
    async function send(options: object, config = {}) {
      const { url } = await started<{ url: string; close(): Promise<void> }>(start(options));
      return (await new Driver(ADAPTERS[kind]!, { url, ...config }).post(post)).outcome;
    }

    it.each([
      [{ keywords: ['告警'] }, 'keyword_missing', keywordCode],
      [{ secret: 'another' }, 'signature_invalid', ''],
      [{ ipAllowed: false }, 'ip_not_allowed', ''],
      [{ state: 'removed' }, 'webhook_invalid', ''],
      [{ perMinute: 0 }, 'rate_limited', ''],
    ])('names the cause under %j', async (options, code, said) => {
      expect(await send(options)).toMatchObject({
        kind: 'refused',
        error: { code, message: expect.stringContaining(said) },
      });
    });

    it('passes the keyword guard with a keyword', async () => {
      expect(await send({ keywords: ['告警'] }, { keyword: '告警' })).toMatchObject({ kind: 'answered' });
    });
  });

  it.each([
    ['<html>Sign in</html>', 'an HTML page'],
    ['', 'no body'],
  ])('fail HTTP 200 with %j, and say why', async (body, cause) => {
    const simulator = await started(startWecomRobotSimulator());
    const driver = new Driver(ADAPTERS.wecom_robot!, { url: simulator.url });
    simulator.faults.answer('send', { body });
    expect(await driver.confirm(await driver.post(post))).toMatchObject({
      kind: 'failed',
      mayBeLive: true,
      error: { code: 'unexpected_reply', message: expect.stringContaining(cause) },
    });
  });

  it('claim no more than a probe can show', async () => {
    const { url } = await started(startWecomRobotSimulator({ checksKeyFirst: false, state: 'removed' }));
    expect(await new Driver(ADAPTERS.wecom_robot!, { url }).check()).toEqual({
      ok: true,
      unchecked: [expect.stringContaining('test message')],
    });
  });
});

describe('WeCom app', () => {
  it.each([
    ['unknown', { users: ['alice'] }, undefined],
    ['unlicensed', { users: ['alice'], unlicensed: ['bob'] }, undefined],
    ['listed beside errcode 0', {}, { errcode: 0, errmsg: 'ok', invaliduser: 'bob', msgid: 'm' }],
  ])('fails only the recipient who is %s', async (_name, options, body) => {
    const { simulator, driver } = await wecom(options, { to_user: 'Alice|Bob' });
    if (body) simulator.faults.answer('send', { body }, { skip: 1 });
    const [alice, bob] = await driver.parts(post);
    expect(await driver.confirm(await driver.send(alice!))).toMatchObject({ kind: 'proven' });
    expect(await driver.confirm(await driver.send(bob!))).toMatchObject({
      kind: 'failed',
      mayBeLive: false,
      error: { code: 'recipient_invalid', message: expect.stringContaining('Bob') },
    });
    simulator.switches.users = ['alice', 'bob'];
    simulator.switches.unlicensed = [];
    expect(await driver.confirm(await driver.send(bob!))).toMatchObject({ kind: 'proven' });
    expect(simulator.posts.map(({ recipients }) => recipients)).toEqual([['alice'], ['bob']]);
  });

  it('names the members of a department who were missed', async () => {
    const { simulator, driver } = await wecom({}, { to_user: undefined, to_party: 1 });
    simulator.faults.afterEffect('send', { body: { errcode: 0, unlicenseduser: 'carol' } });
    expect(await driver.confirm(await driver.post(post))).toMatchObject({
      kind: 'failed',
      mayBeLive: true,
      error: { message: expect.stringContaining('carol') },
    });
  });

  it.each(['new_id', 'first_id', 'no_id'] as const)(
    'repeats a lost send to no second effect (%s)',
    async (repeatReply) => {
      const { simulator, driver } = await wecom({ repeatReply });
      simulator.faults.afterEffect('send', 'cut');
      const lost = await driver.post(post);
      simulator.clock.advance(driver.adapter.limits(driver.context.config).resendWindowMs);
      expect(await driver.confirm(await driver.send(lost))).toMatchObject({ kind: 'proven' });
      expect(simulator.posts).toHaveLength(1);
      await driver.post(post);
      expect(simulator.posts).toHaveLength(2);
    },
  );

  it.each([
    [{ ipAllowed: false }, 'ip_not_allowed'],
    [{ enabled: false }, 'app_disabled'],
    [{ users: ['bob'] }, 'recipient_invalid'],
  ])('fails the check under %j', async (options, code) => {
    expect(await (await wecom(options)).driver.check()).toMatchObject({ ok: false, error: { code } });
  });
});

describe('Feishu app', () => {
  it('repeats a lost send under the same uuid, inside its window', async () => {
    const { simulator, driver } = await feishu();
    simulator.faults.afterEffect('send', 'cut');
    const lost = await driver.post(post);
    simulator.clock.advance(driver.adapter.limits(driver.context.config).resendWindowMs);
    expect(await driver.confirm(await driver.send(lost))).toMatchObject({ kind: 'proven', proof: 'read_back' });
    expect(simulator.posts).toMatchObject([{ key: lost.key }]);
  });

  it('finds a lost post after the hour, behind pages of others, once it is listed', async () => {
    const { simulator, driver } = await feishu({
      listDelayMs: 61 * MINUTE_MS,
      perChatPerSecond: 99,
      perEndpointPerSecond: 99,
    });
    for (let count = 0; count < 55; count++) await driver.post(post);
    simulator.faults.afterEffect('send', 'cut');
    const lost = await driver.post(post);
    expect(await driver.confirm(lost)).toEqual({ kind: 'pending' });
    simulator.clock.advance(61 * MINUTE_MS);
    expect(await driver.confirm(lost)).toMatchObject({ kind: 'proven', platformId: simulator.posts[55]!.id });
  });

  it('settles for the acknowledgement when it may not read, and says so at the check', async () => {
    const { driver } = await feishu({ scopes: ['im:message:send_as_bot'] });
    expect(JSON.stringify(await driver.check())).toMatch(/"ok":true.*im:message.group_msg/);
    expect(await driver.confirm(await driver.post(post))).toMatchObject({ kind: 'proven', proof: 'acknowledged' });
  });

  it('notices other words, and a recall', async () => {
    const { simulator, driver } = await feishu();
    const sent = await driver.post(post);
    simulator.messages[0]!.content = { zh_cn: { title: '', content: [[{ tag: 'text', text: 'other' }]] } };
    expect(await driver.confirm(sent)).toMatchObject({
      kind: 'failed',
      mayBeLive: true,
      error: { code: 'content_mismatch' },
    });
    simulator.recall(simulator.posts[0]!.id);
    expect(await driver.confirm(sent)).toMatchObject({ kind: 'failed', error: { code: 'post_taken_down' } });
  });

  it('takes "still being sent" for an unknown outcome', async () => {
    const { simulator, driver } = await feishu();
    simulator.faults.afterEffect('send', feishuError(230049));
    expect((await driver.post(post)).outcome.kind).toBe('unknown');
  });

  it.each([
    [{ chatState: 'bot_removed' }, 'not_in_chat'],
    [{ chatState: 'dissolved' }, 'chat_unavailable'],
    [{ chats: [] }, 'chat_unavailable'],
    [{ state: 'bot_disabled' }, 'app_disabled'],
    [{ scopes: [] }, 'permission_missing'],
    [{ monthlyQuota: 0 }, 'quota_exhausted'],
  ] satisfies [FeishuAppOptions, string][])('fails the check and the send under %j', async (options, code) => {
    const { driver } = await feishu(options);
    expect(await driver.check()).toMatchObject({ ok: false, error: { code } });
    expect((await driver.post(post)).outcome).toMatchObject({ kind: 'refused', error: { code } });
  });
});

describe.each([
  ['WeCom', wecom, 'gettoken'],
  ['Feishu', feishu, 'token'],
] as const)('a %s token', (_name, start, endpoint) => {
  it('is reused, and replaced once it has expired', async () => {
    const { simulator, driver } = await start();
    await driver.post(post);
    await driver.post(post);
    simulator.clock.advance(121 * MINUTE_MS);
    await driver.post(post);
    expect(simulator.posts).toHaveLength(3);
    expect(simulator.requests.filter((call) => call.endpoint === endpoint)).toHaveLength(2);
  });

  it('that cannot be had leaves no doubt about the post', async () => {
    const { simulator, driver } = await start();
    simulator.faults.answer('*', 'cut');
    expect((await driver.post(post)).outcome).toMatchObject({ kind: 'refused', error: { class: 'retry' } });
  });
});

describe('Slack bot', () => {
  it('finds no proof of a message that Slack answered for and dropped', async () => {
    const { driver } = await slack({ perSecond: 0, overRate: 'drop' });
    expect(await driver.confirm(await driver.post(post))).toEqual({ kind: 'pending' });
  });

  it('waits as long as a 429 asks', async () => {
    const { simulator, driver } = await slack();
    simulator.faults.answer('send', { status: 429, headers: { 'retry-after': '7' } });
    expect((await driver.post(post)).outcome).toMatchObject({ kind: 'refused', error: { retryAfterMs: 7000 } });
  });

  it('settles for the acknowledgement when it may not read', async () => {
    const { driver } = await slack({ scopes: ['chat:write'] });
    expect(await driver.check()).toMatchObject({ ok: true });
    expect(await driver.confirm(await driver.post(post))).toMatchObject({ kind: 'proven', proof: 'acknowledged' });
  });

  it.each([
    [['channels:history', 'im:history'], expect.stringContaining('needs groups:history')],
    [['groups:history'], undefined],
  ])('knows at the check whether %j can read a private channel', async (scopes, noReadBack) => {
    const { driver } = await slack({ isPrivate: true, scopes: ['chat:write', 'groups:read', ...scopes] });
    expect(await driver.check()).toEqual({ ok: true, unchecked: [expect.any(String)], noReadBack });
  });

  it('passes the check when the history is only rate-limited', async () => {
    const { driver } = await slack({ historyPerMinute: 0 });
    expect(await driver.check()).toEqual({
      ok: true,
      unchecked: [expect.any(String), expect.stringContaining('read')],
    });
  });

  it('notices that a proven message is gone', async () => {
    const { simulator, driver } = await slack();
    const sent = await driver.post(post);
    simulator.faults.answer('conversations.history', { body: { ok: true, messages: [] } });
    expect(await driver.confirm({ ...sent, platformId: simulator.posts[0]!.id })).toMatchObject({
      kind: 'failed',
      error: { code: 'post_taken_down' },
    });
  });

  it.each([
    ['revoked', 'credentials_invalid'],
    ['archived', 'chat_unavailable'],
    ['not_in_channel', 'not_in_chat'],
  ] as const)('fails the check and the send when %s', async (state, code) => {
    const { driver } = await slack({ state });
    expect(await driver.check()).toMatchObject({ ok: false, error: { code } });
    expect((await driver.post(post)).outcome).toMatchObject({ kind: 'refused', error: { code } });
  });
});

// Where the sources disagree, the simulators' defaults take one reading. These are the others.
it.each([
  ['dingtalk_robot', () => startDingtalkRobotSimulator({ perMinute: 0, rateLimitCode: 130101 }), 'rate_limited'],
  ['feishu_robot', () => startFeishuRobotSimulator({ keywords: ['告警'], guardStatus: 400 }), 'keyword_missing'],
  ['feishu_robot', () => startFeishuRobotSimulator({ ipAllowed: false, guardStatus: 400 }), 'ip_not_allowed'],
] as const)('%s reads each form of a refusal (%#)', async (kind, start, code) => {
  const { url } = await started<{ url: string; close(): Promise<void> }>(start());
  expect((await new Driver(ADAPTERS[kind], { url }).post(post)).outcome).toMatchObject({
    kind: 'refused',
    error: { code },
  });
});

it.each([
  [() => feishu({ perEndpointPerMinute: 0, rateLimitStatus: 400 }), 'rate_limited'],
  [() => feishu({ auditsContacts: true }), 'content_rejected'],
  [() => slack({ perSecond: 0, rateLimitError: 'rate_limited' }), 'rate_limited'],
  [() => wecom({ ipAllowed: false, tokenChecksIp: true }), 'ip_not_allowed'],
])('an app reads each form of a refusal (%#)', async (start, code) => {
  const { outcome } = await (await start()).driver.post({ ...post, text: 'Call 13800138000' });
  expect(outcome).toMatchObject({ kind: 'refused', error: { code } });
});

it('replaces a WeCom token that was revoked with 40001, and reads a reply without its empty lists', async () => {
  const { simulator, driver } = await wecom({ revokedTokenCode: 40001, omitsEmptyLists: true });
  await driver.check();
  simulator.tokens.revoke();
  expect(await driver.confirm(await driver.post(post))).toMatchObject({ kind: 'proven' });
});
