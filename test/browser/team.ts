import { startFeishuAppSimulator, startFeishuRobotSimulator } from '@countersign/simulators';
import { PIXEL, runReaches, scriptedModel, trigger, until, webhookChannel, type System } from '../support/index.ts';

const HOUR_MS = 3_600_000;
const inHours = (hours: number) => new Date(Date.now() + hours * HOUR_MS).toISOString();

const submit = (evidence_ref: string) => ({ action: 'submit', evidence_ref });
const start = { action: 'start' };
// prettier-ignore
const TICKETS: [title: string, executor: string, moves: object[], more?: object][] = [
  ['Rotate the TLS certificates', 'chen', [start, submit('https://git.example.com/infra/pull/88'), { action: 'accept' }]],
  ['核对十二月供应商发票', 'bot-7', [start, submit('https://docs.example.com/invoices'), { action: 'accept' }], { labels: ['财务'] }],
  ['Translate the spring catalogue', 'bot-7', [start], { due_at: inHours(70), labels: ['catalogue'] }],
  ['更新春节值班表', 'wang', [], { due_at: inHours(200) }],
  ['Export last quarter’s orders from the ERP', 'bot-7', [start, { action: 'block', reason: 'The ERP account has expired.' }]],
  ['整理门店回访记录，标出需要跟进的客户', 'wang', [start, submit('https://docs.example.com/visits'), { action: 'return', reason: '缺少杭州两家门店。' }], { due_at: inHours(-20) }],
  ['Photograph the new gift boxes', 'chen', [start]],
  ['Write the weekly sales report', 'bot-7', [start, submit('https://docs.example.com/sales/draft'), { action: 'return', reason: 'Refunds are missing from the totals.' }, start, submit('https://docs.example.com/sales/week-1')],
    { description: 'For Monday’s meeting. Last week’s is at https://docs.example.com/sales/week-52.', criteria: ['Totals match the ERP, refunds included', 'Fits on one page'], labels: ['report'], due_at: inHours(30), blocked_by: ['OPS-102'] }],
];

/** A tea shop's week: people, agents, tickets in most states, and posts that went well and badly. */
export async function fillTeam(system: System) {
  const { admin } = system;
  const li = await system.actor('li', { roles: ['admin'] });
  const wang = await system.actor('wang', { roles: ['operator'] });
  const doers = {
    wang,
    chen: await system.actor('chen'),
    'bot-7': await system.actor('bot-7', { kind: 'agent', pools: ['writers'] }),
  };
  for (const [n, [title, executor, moves, more]] of TICKETS.entries()) {
    const task_code = `OPS-${101 + n}`;
    await li.ok('POST', '/v1/tasks', { task_code, title, executor, ...more });
    for (const { action, ...details } of moves as { action: string }[]) {
      await (['accept', 'return'].includes(action) ? li : doers[executor]).act(task_code, action, details);
    }
  }
  await doers['bot-7'].act('OPS-108', 'accept');
  await wang.ok('POST', '/v1/tasks/OPS-108/comments', { text: '退款数据以财务系统为准。' });

  const robot = await startFeishuRobotSimulator();
  const feishu = await startFeishuAppSimulator();
  const { appId: app_id, appSecret: app_secret } = feishu.switches;
  const config = {
    app_id,
    app_secret,
    base_url: feishu.baseUrl,
    receive: 'callback',
    verification_token: 'token',
    encrypt_key: 'key',
  };
  await admin.ok('PUT', '/v1/chat/bots/desk', { kind: 'feishu', config });
  await admin.ok('PUT', '/v1/chat/bindings/desk/ou_7d8a6e6d', { actor: 'wang' });
  const blog = await webhookChannel(admin, 'blog');
  const intranet = await webhookChannel(admin, 'intranet');
  await admin.ok('PUT', '/v1/channels/team-chat', { kind: 'feishu_robot', config: { url: robot.url } });
  await admin.ok('PUT', '/v1/alert-routes/on-call', { channel: 'team-chat', language: 'zh' });
  await admin.ok('POST', '/v1/images', { name: 'cover.png', data: PIXEL.toString('base64') });
  await admin.ok('PUT', '/v1/knowledge/shop/documents/tea.md', {
    title: '新茶上架',
    text: '明前龙井上架，会员价每盒九十元。冲泡水温以八十度为宜。',
  });
  const model = await scriptedModel(admin, 'writer', [
    '**明前龙井**今天上架，会员价每盒九十元。\n\n- 水温八十度\n- 第一泡三十秒',
  ]);

  const save = (id: string, settings: object) =>
    li.ok('PUT', `/v1/schedules/${id}`, { timezone: 'Asia/Shanghai', ...settings });
  await save('shop-news', {
    cron: '0 */2 * * *',
    title: 'Shop news',
    template: 'What is new at {{ time }}.',
    channels: ['blog', 'intranet'],
  });
  await save('morning-brief', {
    cron: '0 9 * * 1-5',
    title: '早报 {{ date }}',
    template: '今天 {{ time }} 开站会，请带上昨天的验收证据。',
    channels: ['team-chat', 'intranet'],
  });
  await save('daily-tea', {
    cron: '30 11 * * *',
    title: '每日一茶',
    template: '介绍一款新上架的龙井。',
    channels: ['blog', 'team-chat'],
    agent: { model: 'writer', knowledge: ['shop'] },
    review: { reviewers: ['li'], ahead_s: 0 },
  });

  const confirmed = (count: number) => until(async () => (await admin.get('/v1/stats')).success >= count);
  const { fired } = await li.ok('POST', '/v1/schedules/shop-news/backfill', { from: inHours(-30) });
  await confirmed(fired);
  intranet.switches.mode = 'drop';
  await admin.ok('PUT', '/v1/channels/intranet', { ...intranet.settings, confirm: { poll_s: 0.2, timeout_s: 1 } });
  const failedRun = (await trigger(li, 'morning-brief')).replace(/team-chat$/, 'intranet');
  await runReaches(admin, failedRun);
  await confirmed(fired + 1);
  await trigger(li, 'daily-tea');
  const first = await until(async () => (await admin.get('/v1/reviews')).items[0]);
  const text = first.texts[0].post.text.replace('今天上架', '本周到店').replace('三十秒', '四十秒');
  const edit = { based_on: first.content_sha256, channel: 'blog', text };
  const { review } = await wang.ok('POST', `/v1/content/daily-tea/${encodeURIComponent(first.slot)}/revisions`, edit);

  await system.actor('erp', { kind: 'system', default_acceptor: 'li' });
  system.nats.publish('countersign.in.erp', 'not JSON');
  return {
    failedRun,
    review: review as string,
    close: () => Promise.all([robot, feishu, blog, intranet, model].map((server) => server.close())),
  };
}
