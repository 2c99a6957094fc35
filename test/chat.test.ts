import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  startFeishuAppSimulator,
  startWecomAppSimulator,
  startWecomSmartRobotSimulator,
} from '@countersign/simulators';
import { startWebhookSimulator, type FeishuAppSimulator } from '@countersign/simulators';
import { startSystem, until, type System } from './support/index.ts';

const MINUTE = 60_000;
const FAST = { perChatPerSecond: 1000, users: ['ou_alice', 'ou_bob', 'ou_carol', 'ou_agent'] };

let system: System;
let feishu: FeishuAppSimulator;
let alice: Awaited<ReturnType<System['actor']>>, bob: typeof alice, carol: typeof alice, agent: typeof alice;
const simulators: { close(): Promise<void> }[] = [];

async function started<Simulator extends { close(): Promise<void> }>(starting: Promise<Simulator>) {
  simulators.push(await starting);
  return starting;
}

const appOf = ({ switches, baseUrl }: FeishuAppSimulator) => ({
  app_id: switches.appId,
  app_secret: switches.appSecret,
  base_url: baseUrl,
});
const shown = (id: string, on = feishu) => {
  const post = on.posts.find((one) => one.id === id)!;
  return `${post.title ?? ''}\n${post.text}`;
};
const replyTo = (id: string, on = feishu) =>
  until(() => on.messages.find((one) => one.parentId === id && one.sender === on.switches.appId));
const toldOf = (code: string, user: string) =>
  feishu.posts.filter((post) => post.recipients.includes(user) && post.title?.startsWith(`${code} `));
const idle = () =>
  until(
    async () => (await system.sql(`select from gateway.job where kind in ('chat-message', 'chat-news')`)).length === 0,
  );
const titled = async (title: string) => (await alice.get(`/v1/tasks?q=${encodeURIComponent(title)}`)).items;
const actionsOf = async (code: string) =>
  (await alice.ticket(code)).events.map((event: any) => `${event.actor} ${event.action}`);

/** Says something, again if a loaded machine missed the deadline, and gives the bot's reply. */
async function ask(user: string, text: string, options = {}, on = feishu) {
  const said = await on.chat.say(user, text, options);
  if (said.answer?.status !== 200) await until(async () => (await said.redeliver()).status === 200);
  const { id } = await replyTo(said.messageId, on);
  await until(
    async () => (await system.sql(`select from gateway.job where key like $1`, [`% ${said.messageId}`])).length === 0,
  );
  return { ...said, id, text: shown(id, on), code: /T-\d+/.exec(shown(id, on))?.[0] ?? '' };
}

/** Presses a button until the answer is final, as a person does whose machine is slow. */
const press = (user: string, card: string, label: string, options = {}, on = feishu) => {
  const seen = { card: on.messages.find(({ id }) => id === card)!.content, ...options };
  return until(async () => {
    const { toast } = await on.chat.click(user, card, label, seen);
    return toast?.type !== 'info' && (toast as { type: string; content: string });
  }) as Promise<{ type: string; content: string }>;
};

async function submitted(title: string, evidence_ref = 'https://example.com/v1') {
  const card = await ask('ou_alice', `派单 @ou_bob ${title}`);
  await bob.act(card.code, 'start');
  await bob.act(card.code, 'submit', { evidence_ref });
  await until(() => shown(card.id).includes(evidence_ref));
  return card;
}

beforeAll(async () => {
  system = await startSystem();
  [alice, bob, carol] = [await system.actor('alice'), await system.actor('bob'), await system.actor('carol')];
  agent = await system.actor('agent', { kind: 'agent' });
  feishu = await started(
    startFeishuAppSimulator({
      ...FAST,
      encryptKey: 'the-encrypt-key',
      callbackUrl: `${system.url}/callbacks/chat/team`,
    }),
  );
}, 180_000);

afterAll(async () => {
  await system?.stop();
  await Promise.all(simulators.map((simulator) => simulator.close()));
}, 120_000);

describe('setting up', { timeout: 120_000 }, () => {
  const config = () => ({
    ...appOf(feishu),
    receive: 'callback',
    verification_token: feishu.switches.verificationToken,
    encrypt_key: 'the-encrypt-key',
  });

  it('saves no bot that is unsigned or that the platform refuses, and follows no feed without one', async () => {
    for (const fault of [{ encrypt_key: undefined }, { app_secret: 'wrong' }, { timezone: 'CST' }]) {
      const { status, body } = await system.admin.send('PUT', '/v1/chat/bots/team', {
        kind: 'feishu',
        config: { ...config(), ...fault },
      });
      expect([status, body.code]).toEqual([400, 'chat_bot_invalid']);
    }
    expect(await system.sql(`select from gateway.job`)).toEqual([]);
  });

  it('applies a bot from YAML, and never shows its secrets', async () => {
    const file = join(system.home, 'chat.yaml');
    const bindings = { ou_bob: 'bob', ou_carol: 'carol', ou_agent: 'agent' };
    writeFileSync(file, JSON.stringify({ chat: [{ id: 'team', kind: 'feishu', config: config(), bindings }] }));
    expect(await system.cli(['apply', file])).toMatchObject({ code: 0 });
    const again = await system.cli(['apply', file, '--dry-run']);
    expect(again).toMatchObject({ code: 0, stdout: expect.not.stringMatching(/^\s*[+-] /m) });
    const bot = await system.admin.get('/v1/chat/bots/team');
    expect(bot).toMatchObject({
      callback_path: '/callbacks/chat/team',
      config: { app_secret: '[secret]', encrypt_key: '[secret]' },
    });
    await system.admin.ok('PUT', '/v1/chat/bots/team', { kind: 'feishu', config: bot.config });
    expect((await bob.get('/v1/chat/bots')).items[0].config).toEqual({});
    await until(() => feishu.chat.verifyCallbackUrl());
  });

  it('binds a person by a code that works once', async () => {
    expect((await ask('ou_alice', '派单 @ou_bob 陌生人的单')).text).toContain('ou_alice）尚未绑定');
    expect(await titled('陌生人的单')).toEqual([]);
    expect((await bob.send('POST', '/v1/chat/codes', { actor: 'alice' })).status).toBe(403);
    const { message } = await alice.ok('POST', '/v1/chat/codes', {});
    expect((await ask('ou_alice', message.toLowerCase(), { chat: 'direct' })).text).toContain('已绑定为 alice');
    expect((await ask('ou_mallory', message)).text).toContain('已用过');
    expect((await alice.get('/v1/chat/bindings')).items).toMatchObject([{ user_id: 'ou_alice', actor: 'alice' }]);
    expect((await bob.send('DELETE', '/v1/chat/bindings/team/ou_alice')).status).toBe(403);
  });
});

describe('Feishu by callback', { timeout: 120_000 }, () => {
  it('takes a ticket from a message, through a return, to accepted by a click', async () => {
    await alice.ok('POST', '/v1/tasks', { task_code: 'T-1', title: 'Taken', executor: 'agent' });
    const card = await ask('ou_alice', '派单 @ou_bob 整理周报\n标准：含图表');
    const { code } = card;
    expect(await alice.ticket(code)).toMatchObject({
      title: '整理周报',
      executor: 'bob',
      acceptor: 'alice',
      criteria: ['含图表'],
    });
    await until(() => toldOf(code, 'ou_bob').length);

    const bytes = Buffer.from('周报');
    const file = await feishu.chat.sendFile('ou_bob', { name: '周报.txt', bytes }, { replyTo: card.id });
    expect(shown((await replyTo(file.messageId)).id)).toContain('已保存 周报.txt');
    const submit = await ask('ou_bob', '提交 初稿', { replyTo: card.id });
    expect((await alice.ticket(code)).events[2]).toMatchObject({
      receipt_id: submit.messageId,
      evidence_ref: '初稿',
      evidence: [{ kind: 'upload', name: '周报.txt', sha256: hash('sha256', bytes) }],
    });
    expect(await alice.get(`/v1/evidence/${hash('sha256', bytes)}`)).toBe('周报');
    await until(() => shown(card.id).includes('周报.txt') && toldOf(code, 'ou_alice').length);

    expect((await press('ou_alice', card.id, '退回')).content).toContain('请写明原因');
    await press('ou_alice', card.id, '退回', { form: { reason: '缺图表' } });
    await until(() => toldOf(code, 'ou_bob').length === 2 && shown(card.id).includes('缺图表'));
    expect((await ask('ou_bob', `submit ${code} https://example.com/v2`)).text).toContain("Submitted · alice's move");
    await until(() => shown(card.id).includes('example.com/v2') && toldOf(code, 'ou_alice').length === 2);
    await press('ou_alice', card.id, '验收通过');

    expect(await actionsOf(code)).toEqual([
      'alice dispatch',
      'bob start',
      'bob submit',
      'alice return',
      'bob start',
      'bob submit',
      'alice accept',
    ]);
    await until(() => [card, ...toldOf(code, 'ou_alice')].every(({ id }) => shown(id).includes('已验收')));
    await idle();
    expect([toldOf(code, 'ou_alice').length, toldOf(code, 'ou_bob').length]).toEqual([2, 2]);
  });

  it('lets go of more files than a submission takes, so that the next one can succeed', async () => {
    const { code } = await ask('ou_alice', '派单 @ou_bob 截图太多');
    await system.sql(
      `insert into gateway.chat_file select 'team', 'ou_bob', $1, lpad(n::text, 64, '0'), 'shot.png'
       from generate_series(1, 21) n`,
      [code],
    );
    expect((await ask('ou_bob', `submit ${code} shots`)).text).toContain('20 files at most');
    expect((await ask('ou_bob', `submit ${code} shots`)).text).toContain('Submitted');
  });

  it('T2: lets nobody accept their own work, or what is not theirs to judge', async () => {
    expect((await ask('ou_bob', '派单 @ou_bob 自己验收')).text).toContain('执行人不能同时是验收人');
    const { id, code } = await submitted('独立验收');
    expect((await ask('ou_bob', `验收 ${code}`)).text).toContain('不能验收');
    expect((await ask('ou_bob', `关闭 ${code}`)).text).toContain('状态不允许');
    for (const user of ['ou_bob', 'ou_carol', 'ou_mallory'])
      expect((await press(user, id, '验收通过')).type).toBe('error');
    expect((await alice.ticket(code)).seq).toBe(3);

    await alice.act(code, 'reassign', { executor: 'carol', reason: '换人' });
    await ask('ou_carol', `提交 ${code} 重做了`);
    expect((await ask('ou_bob', `验收 ${code}`)).text).toContain('不能验收');
    expect((await alice.ticket(code)).status).toBe('submitted');
  });

  it('accepts no newer submission by a stale card or a late message', async () => {
    const { id, code } = await submitted('过期卡片');
    const stale = feishu.messages.find((message) => message.id === id)!.content;
    feishu.switches.callbackUrl = `${system.url}/callbacks/chat/nowhere`;
    const late = await feishu.chat.say('ou_alice', `验收 ${code}`);
    await alice.act(code, 'return', { reason: '再改' });
    await bob.act(code, 'start');
    await bob.act(code, 'submit', { evidence_ref: 'v2' });
    feishu.switches.callbackUrl = `${system.url}/callbacks/chat/team`;
    await late.redeliver();
    expect(shown((await replyTo(late.messageId)).id)).toContain('已有变化');
    expect((await press('ou_alice', id, '验收通过', { card: stale })).content).toContain('已有变化');
    expect((await alice.ticket(code)).status).toBe('submitted');
  });

  it('changes nothing for a forged callback', async () => {
    const { id, code } = await submitted('伪造');
    expect((await feishu.chat.click('ou_alice', id, '验收通过', { forged: true })).answer.status).toBe(401);
    const said = await feishu.chat.say('ou_alice', `验收 ${code}`, { forged: true });
    expect(said.answer?.status).toBe(401);
    for (const body of [
      '',
      '{"encrypt":"AAAA"}',
      { type: 'url_verification', challenge: 'x', token: feishu.switches.verificationToken },
    ]) {
      expect((await alice.send('POST', '/callbacks/chat/team', body)).status).toBe(401);
    }
    expect(await system.sql('select from gateway.chat_seen where key = $1', [said.messageId])).toEqual([]);
    expect((await alice.ticket(code)).seq).toBe(3);
  });

  it("keeps people's text from mentioning anyone, and lists by whose move it is", async () => {
    const title = '<at user_id="all"></at><at id=all></at>';
    await alice.ok('POST', '/v1/tasks', {
      task_code: 'OPS-1',
      title,
      description: '"测'.repeat(10_000),
      executor: 'carol',
    });
    expect((await ask('ou_alice', 'list')).text).toMatch(/carol's move\nOPS-1 \[Dispatched\]/);
    expect((await ask('ou_alice', 'OPS-1')).text).toContain('Only the start is shown');
    expect(feishu.posts.flatMap((post) => post.mentions)).toEqual([]);
  });

  it('works with a bound bot, and ignores other bots and talk', async () => {
    const ignored = [
      await feishu.chat.say('ou_otherbot', 'list', { fromBot: true }),
      await feishu.chat.say('ou_agent', 'thanks!', { fromBot: true }),
      await feishu.chat.say('ou_alice', '派单 @ou_bob 闲聊', { mentionsBot: false }),
    ];
    const { code } = await ask('ou_alice', 'dispatch @ou_agent Check the logs');
    await until(() => feishu.posts.some((post) => post.mentions.includes('ou_agent') && post.text.includes(code)));
    await ask('ou_agent', `submit ${code} all clean`, { fromBot: true });
    expect((await agent.ticket(code)).status).toBe('submitted');
    await idle();
    expect(feishu.messages.filter(({ parentId }) => ignored.some(({ messageId }) => messageId === parentId))).toEqual(
      [],
    );
  });

  it('tells once, also when the reply is lost, and reminds and escalates', async () => {
    await idle();
    feishu.faults.afterEffect('create', 'cut');
    await alice.ok('POST', '/v1/tasks', {
      task_code: 'OPS-2',
      title: 'Late',
      executor: 'carol',
      deadlines: { dispatched_s: 1 },
    });
    await alice.act('OPS-2', 'amend', { title: 'Very late', reason: 'Clearer' });
    await until(() => toldOf('OPS-2', 'ou_alice').length && toldOf('OPS-2', 'ou_carol').length >= 2);
    await idle();
    expect([toldOf('OPS-2', 'ou_alice').length, toldOf('OPS-2', 'ou_carol').length]).toEqual([1, 2]);
    expect(toldOf('OPS-2', 'ou_alice')[0]!.text).toContain('Escalated to you');
  });

  it('tells of a ticket that waits on another only once that is accepted', async () => {
    const { code } = await submitted('前置');
    await alice.ok('POST', '/v1/tasks', { task_code: 'OPS-3', title: 'Next', executor: 'carol', blocked_by: [code] });
    await alice.ok('POST', '/v1/tasks', { task_code: 'OPS-4', title: 'Later in the feed', executor: 'carol' });
    await until(() => toldOf('OPS-4', 'ou_carol').length);
    await idle();
    expect(toldOf('OPS-3', 'ou_carol')).toEqual([]);
    await alice.act(code, 'accept');
    await until(() => toldOf('OPS-3', 'ou_carol').length === 1);
  });

  it("gives a due time in the bot's zone, and a refusal in the asker's language", async () => {
    await alice.ok('POST', '/v1/tasks', {
      task_code: 'DUE-1',
      title: 'Due',
      executor: 'bob',
      due_at: '2099-01-05T01:00:00Z',
    });
    expect((await ask('ou_alice', '状态 DUE-1')).text).toContain('截止：2099-01-05 09:00 GMT+8');
    expect((await ask('ou_alice', '验收 DUE-1')).text).toContain('当前的状态不允许这一步。 (DUE-1 已派单 · 轮到 bob)');
  });

  it("keeps a burst for one person under the platform's rate", async () => {
    const body = Array.from({ length: 12 }, (_, at) => ({
      type: 'dispatch',
      task_code: `B-${at}`,
      title: 'Burst',
      executor: 'carol',
    }));
    await alice.ok('POST', '/v1/commands', body);
    const burst = () => feishu.posts.filter((post) => post.title?.endsWith(' Burst'));
    await until(() => burst().length === body.length);
    expect(burst().at(-1)!.at - burst()[0]!.at).toBeGreaterThan(1000);
  });

  it('asks a reviewer to approve a post, and takes the click', async () => {
    const receiver = await started(startWebhookSimulator());
    await system.admin.ok('PUT', '/v1/channels/blog', {
      kind: 'webhook',
      config: { url: receiver.url, status_url: receiver.statusUrl },
    });
    const schedule = { cron: '0 0 1 1 *', timezone: 'UTC', title: '早报', template: '今天的要闻', channels: ['blog'] };
    await system.admin.ok('PUT', '/v1/schedules/news', { ...schedule, review: { reviewers: ['carol'] } });
    await system.admin.ok('POST', '/v1/schedules/news/trigger', { key: 'now' });
    const request = await until(() => feishu.posts.find((post) => post.title?.startsWith('review:')));
    expect(request).toMatchObject({ recipients: ['ou_carol'], text: expect.stringMatching(/等你审核[^]*今天的要闻/) });
    await press('ou_carol', request.id, '验收通过');
    await until(() => receiver.posts.length === 1);
  });

  it('T4: makes one ticket of a message that comes at 0 s, 5 min and 7 h, with a restart between', async () => {
    const said = await ask('ou_alice', '派单 @ou_bob 只此一单');
    feishu.clock.advance(5 * MINUTE);
    await until(async () => (await said.redeliver()).status === 200);
    const services = system.stack.services[0]!;
    await services.kill();
    await services.start();
    feishu.clock.advance(7 * 60 * MINUTE);
    await until(async () => (await said.redeliver()).status === 200);
    await ask('ou_alice', '我的');
    expect(await titled('只此一单')).toHaveLength(1);
    expect(feishu.messages.filter(({ parentId }) => parentId === said.messageId)).toHaveLength(1);
  });
});

describe('Feishu by long connection', { timeout: 120_000 }, () => {
  it('takes fragments and clicks, and connects again after a cut or a silence', async () => {
    const lark = await started(startFeishuAppSimulator({ ...FAST, fragmentBytes: 200, pingIntervalS: 3 }));
    const bot = await system.admin.ok('PUT', '/v1/chat/bots/lark', {
      kind: 'feishu',
      language: 'en',
      config: appOf(lark),
    });
    expect(bot.callback_path).toBeNull();
    await system.admin.ok('PUT', '/v1/chat/bindings/lark/ou_alice', { actor: 'alice' });
    await until(() => lark.connections.count === 1);
    const { id, code } = await ask('ou_alice', 'dispatch @bob 长连接', {}, lark);

    for (const cut of [() => lark.connections.drop(), () => (lark.switches.answersPings = false)]) {
      const before = lark.connections.opened;
      cut();
      await until(() => lark.connections.opened > before);
    }
    lark.switches.answersPings = true;
    await bob.act(code, 'start');
    await bob.act(code, 'submit', { evidence_ref: 'done' });
    await until(() => shown(id, lark).includes('Submitted'));
    await press('ou_alice', id, 'Accept', {}, lark);
    expect(await alice.ticket(code)).toMatchObject({ title: '长连接', status: 'accepted' });
    expect((await alice.send('POST', '/callbacks/chat/lark', {})).status).toBe(404);

    await system.admin.ok('DELETE', '/v1/chat/bots/lark');
    await until(() => lark.connections.count === 0);
  });
});

describe('WeCom', { timeout: 120_000 }, () => {
  it('takes a ticket to accepted, with a file, a repeat and a forgery, and tells people through its app', async () => {
    const robot = await started(startWecomSmartRobotSimulator({ callbackUrl: `${system.url}/callbacks/chat/wecom` }));
    const app = await started(startWecomAppSimulator());
    const { corpId: corp_id, agentId: agent_id, secret: app_secret } = app.switches;
    const { callbackToken: token, encodingAesKey: encoding_aes_key } = robot.switches;
    const config = { token, encoding_aes_key, corp_id, agent_id, app_secret, base_url: app.baseUrl };
    await system.admin.ok('PUT', '/v1/chat/bots/wecom', { kind: 'wecom', config });
    await until(() => robot.chat.verifyCallbackUrl());
    async function answerTo(say: () => Promise<unknown>) {
      const before = robot.posts.length;
      await say();
      return (await until(() => robot.posts[before])).text;
    }
    for (const person of [alice, bob, carol]) {
      const { code } = await person.ok('POST', '/v1/chat/codes', {});
      await answerTo(() => robot.chat.say(person.id, `绑定${code}`, { chat: 'direct' }));
    }

    await answerTo(async () =>
      (await robot.chat.say('alice', '派单 @bob\u2005企微周报 <@all> 验收人 @carol')).redeliver(),
    );
    const [{ task_code: code }] = await titled('企微周报');
    await until(() => app.posts.some((post) => post.recipients.includes('bob') && post.text.includes('轮到你了')));
    const bytes = Buffer.from('数据');
    expect(await answerTo(() => robot.chat.sendFile('bob', { name: '数据.csv', bytes }))).toContain('已保存 数据.csv');
    await answerTo(() => robot.chat.say('bob', `提交 ${code}`));
    await until(() => app.posts.some((post) => post.recipients.includes('carol') && post.text.includes('数据.csv')));
    expect(await alice.get(`/v1/evidence/${hash('sha256', bytes)}`)).toBe('数据');

    expect((await robot.chat.say('carol', `退回 ${code} 伪造`, { forged: true })).answer.status).toBe(401);
    expect(await answerTo(() => robot.chat.say('bob', `验收 ${code}`))).toContain('不能验收');
    expect(await answerTo(() => robot.chat.say('carol', `验收 ${code}`))).toContain('已验收');
    expect(await actionsOf(code)).toEqual(['alice dispatch', 'bob start', 'bob submit', 'carol accept']);
    expect(await titled('企微周报')).toHaveLength(1);
    expect([...robot.posts, ...app.posts].filter(({ text }) => text.includes('<@'))).toEqual([]);
  });

  it('has left no dead letter', async () => {
    await idle();
    expect((await system.admin.get('/v1/dead-letters')).items).toEqual([]);
  });
});
