import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startWechatSimulator } from '@countersign/simulators';
import {
  NEVER,
  PIXEL,
  runReaches,
  runsOf,
  saveSchedule,
  scriptedModel,
  startSystem,
  trigger,
  until,
  webhookChannel,
  type System,
} from './support/index.ts';

const open: { close(): unknown }[] = [];
const kept = <Server extends { close(): unknown }>(server: Server) => (open.push(server), server);
let system: System;
let admin: System['admin'];
let li: Awaited<ReturnType<System['actor']>>;
let wang: typeof li;

beforeAll(async () => {
  system = await startSystem({ singleProcess: false });
  admin = system.admin;
  [li, wang] = [await system.actor('li'), await system.actor('wang')];
  await admin.ok('PUT', '/v1/knowledge/shop/documents/tea', {
    title: '新茶',
    text: '明前龙井上架，会员价每盒九十元。',
  });
});

afterAll(async () => {
  await system?.stop();
  await Promise.all(open.map((server) => server.close()));
});

const review = { reviewers: ['li', 'wang'] };
const reviewsOf = async (schedule) => (await admin.get(`/v1/reviews?schedule=${schedule}`)).items;
const nextReview = (schedule, revision = 1) =>
  until(async () => (await reviewsOf(schedule)).find((item) => item.revision === revision));
const ticketReaches = (code, status) =>
  until(() => admin.ticket(code).then((ticket) => ticket.status === status && ticket));
const edit = (actor, { schedule, slot, content_sha256: based_on }, changes) =>
  actor.send('POST', `/v1/content/${schedule}/${slot}/revisions`, { based_on, ...changes });
const inSeconds = (seconds) => new Date((Math.ceil(Date.now() / 1000) + seconds) * 1000).toISOString();

/** A template-only post, triggered and waiting for li. */
async function waiting(id, settings = {}) {
  const site = kept(await webhookChannel(admin, id));
  await saveSchedule(admin, id, { template: 'First', review, ...settings });
  const code = await trigger(admin, id);
  return { site, code, first: await nextReview(id) };
}

describe.concurrent('review', () => {
  it('takes a post from knowledge through an agent and a person to WeChat, and back from its address', async () => {
    writeFileSync(join(system.home, 'cover.png'), PIXEL);
    const cover = (await system.cli(['image', 'add', join(system.home, 'cover.png')])).stdout.trim();
    const wechat = kept(await startWechatSimulator());
    const config = { app_id: wechat.switches.appId, secret: wechat.switches.secret, base_url: wechat.baseUrl };
    await admin.ok('PUT', '/v1/channels/mp', { kind: 'wechat_mp', config, confirm: { poll_s: 0.3 } });
    const model = kept(
      await scriptedModel(admin, 'writer', ['明前龙井上架了。', '明前龙井上架了，会员价每盒九十元。']),
    );
    const settings = {
      title: '新茶',
      template: '介绍龙井',
      channels: ['mp'],
      agent: { model: 'writer', knowledge: ['shop'] },
      review,
    };
    expect((await admin.send('PUT', '/v1/schedules/tea', { ...NEVER, ...settings })).body.code).toBe('cover_missing');
    await saveSchedule(admin, 'tea', {
      ...settings,
      article: { cover, author: '编辑部', digest: '来自 {{ schedule }}' },
    });
    const code = await trigger(admin, 'tea');

    const first = await nextReview('tea');
    expect(await li.ticket(first.task_code)).toMatchObject({
      status: 'submitted',
      owner_id: 'li',
      description: expect.stringMatching(/明前龙井上架了。[^]*Source: shop\/tea/),
    });
    await li.act(first.task_code, 'return', { reason: '请写上价格' });
    const second = await nextReview('tea', 2);
    expect(model.asked()[1].messages[1].text).toMatch(/明前龙井上架了。[^]*请写上价格/);
    await ticketReaches(first.task_code, 'cancelled');
    expect([(await runsOf(admin, 'tea'))[0].status, wechat.drafts.size, wechat.posts.length]).toEqual([
      'PENDING',
      0,
      0,
    ]);
    expect((await admin.act(second.task_code, 'accept')).status).toBe(403);
    expect(await system.cli(['review', 'approve', second.task_code], { COUNTERSIGN_TOKEN: li.token })).toMatchObject({
      code: 0,
    });

    const run = await runReaches(admin, code);
    expect(run).toMatchObject({ status: 'SUCCESS', proof: 'read_back', url: wechat.posts[0].url });
    expect(wechat.posts).toMatchObject([
      { title: '新茶', text: expect.stringMatching(/每盒九十元[^]*本文由 AI 生成/) },
    ]);
    expect(wechat.requests.find(({ endpoint }) => endpoint === 'draft/add')?.json).toMatchObject({
      articles: [{ author: '编辑部', digest: '来自 tea' }],
    });
    expect((await li.ticket(second.task_code)).trace_id).toBe(run.trace_id);

    await admin.ok('DELETE', '/v1/schedules/tea');
    const shared = `${run.url.replace(/#.*/, '')}&scene=21#wechat_redirect`;
    expect(await admin.get(`/v1/provenance?url=${encodeURIComponent(shared)}`)).toMatchObject({
      task_code: code,
      run: { slot: second.slot },
      template: { version: 1, template: '介绍龙井' },
      content: {
        revision: 2,
        content_sha256: second.content_sha256,
        writing: { model: { id: 'writer', name: 'scripted' } },
      },
      passages: [{ document_id: 'tea', text: '明前龙井上架，会员价每盒九十元。' }],
      approval: { by: 'li', task_code: second.task_code },
      receipt: {
        content_sha256: second.content_sha256,
        parts: [{ reply: { body: expect.stringContaining('publish_id') } }],
      },
      proofs: [{ proof: 'read_back', record: { status: 200 } }],
    });
    expect((await admin.send('GET', '/v1/provenance?url=https://posts.example/none')).status).toBe(404);
  });

  it('needs an edit approved again, by someone else', async () => {
    const { site, code, first } = await waiting('edited', { gate: { banned_words: ['free'] } });
    const stranger = await system.actor('stranger');
    expect((await edit(stranger, first, { text: 'Mine' })).status).toBe(403);
    expect((await stranger.get('/v1/reviews')).items).toEqual([]);
    expect((await edit(li, first, { text: 'Free tea' })).body.code).toBe('content_banned_word');
    expect((await edit(li, first, { text: 'Second' })).status).toBe(201);
    expect((await edit(wang, first, { text: 'Late' })).body.code).toBe('stale_revision');
    // Whether or not the old ticket is withdrawn by now, accepting it sends nothing.
    await li.act(first.task_code, 'accept');

    const second = await nextReview('edited', 2);
    expect(second).toMatchObject({ editor: 'li', reviewer: 'wang' });
    expect((await li.act(second.task_code, 'accept')).body.code).toBe('not_independent');
    expect((await admin.act(second.task_code, 'reassign', { acceptor: 'li', reason: 'Try' })).body.code).toBe(
      'not_independent',
    );
    await wang.act(second.task_code, 'accept');
    await runReaches(admin, code, ['SUCCESS']);
    expect(site.posts).toMatchObject([{ text: 'Second' }]);
    expect((await edit(li, second, { text: 'Third' })).status).toBe(409);
  });

  it("gives a returned template post to the schedule's owner to edit", async () => {
    const { site, code, first } = await waiting('returned');
    await li.act(first.task_code, 'return', { reason: 'Too short' });
    const blocked = await ticketReaches(first.task_code, 'blocked');
    expect([blocked.owner_id, blocked.events.at(-1).reason]).toEqual(['admin', expect.stringContaining('Too short')]);
    await edit(admin, first, { text: 'Longer now' });
    await li.act((await nextReview('returned', 2)).task_code, 'accept');
    await runReaches(admin, code, ['SUCCESS']);
    expect(site.posts).toMatchObject([{ text: 'Longer now' }]);
  });

  it('skips the run when nobody answers by the deadline, and asks anew when it is sent again', async () => {
    const site = kept(await webhookChannel(admin, 'unanswered'));
    await saveSchedule(admin, 'unanswered', { review, late_s: 10 });
    const code = await trigger(admin, 'unanswered');
    expect(await runReaches(admin, code)).toMatchObject({ status: 'SKIPPED', reason_code: 'not_approved' });
    await ticketReaches(`review:unanswered:${code.split(':')[2]}:1`, 'cancelled');
    expect([site.sends(), await reviewsOf('unanswered')]).toEqual([[], []]);

    await admin.ok('POST', `/v1/runs/${code}/retry`, {});
    await li.act((await nextReview('unanswered', 2)).task_code, 'accept');
    await runReaches(admin, code, ['SUCCESS']);
  });

  it.for([
    ['cancelled', 'review_cancelled', (code) => admin.act(code, 'cancel', { reason: 'Not today' })],
    [
      'reworded',
      'approval_void',
      (code) =>
        admin.act(code, 'amend', { description: 'Harmless', reason: 'Tidy' }).then(() => li.act(code, 'accept')),
    ],
    [
      'delegated',
      'approval_void',
      async (code) => {
        const bot = await system.actor('bot', { kind: 'agent' });
        await admin.act(code, 'reassign', { acceptor: 'bot', reason: 'Busy' });
        await bot.act(code, 'accept');
      },
    ],
  ] as const)('sends nothing when the ticket is %s', async ([id, reason_code, meddle]) => {
    const { site, code, first } = await waiting(id);
    await meddle(first.task_code);
    expect(await runReaches(admin, code)).toMatchObject({ status: 'SKIPPED', reason_code });
    expect(site.sends()).toEqual([]);
  });

  it('keeps the codes of reviews for itself', async () => {
    expect(
      (await li.send('POST', '/v1/tasks', { task_code: 'review:x:y:1', title: 'Mine', executor: 'wang' })).status,
    ).toBe(400);
  });

  it('writes the coming slots ahead, and approves many at once, each by its hash', async () => {
    kept(await webhookChannel(admin, 'week'));
    const cron = `0 ${(new Date().getUTCHours() + 12) % 24} * * *`;
    const weekly = { cron, template: '{{ date }}', review: { ...review, ahead_s: 604_800 } };
    await saveSchedule(admin, 'week', weekly);
    const items = await until(() => reviewsOf('week').then((all) => all.length === 7 && all));
    const given = items.map((item, index) =>
      index === 2 ? { ...item, content_sha256: items[0].content_sha256 } : item,
    );
    const answers = (await li.ok('POST', '/v1/reviews/approve', { items: given })).items;
    expect(answers.map(({ task_code, outcome }) => [task_code, outcome])).toEqual(
      items.map(({ task_code }, index) => [task_code, index === 2 ? 'refused' : 'applied']),
    );
    await until(async () => (await reviewsOf('week')).length === 1);
    expect(await li.get(`/v1/content/week/${items[0].slot}`)).toMatchObject({
      state: 'ready',
      revisions: { length: 1 },
    });
    expect(await runsOf(admin, 'week')).toEqual([]);

    await saveSchedule(admin, 'week', { ...weekly, enabled: false });
    await ticketReaches(items[2].task_code, 'cancelled');
    await saveSchedule(admin, 'week', { ...weekly, enabled: true });
    const again = await nextReview('week', 2);
    expect(await reviewsOf('week')).toMatchObject([{ slot: items[2].slot }]);
    await admin.ok('DELETE', '/v1/schedules/week');
    await ticketReaches(again.task_code, 'cancelled');
  });

  it('holds an approved post until it is due, and drops the approval if the schedule changes', async () => {
    const site = kept(await webhookChannel(admin, 'ahead'));
    const at = inSeconds(20);
    await saveSchedule(admin, 'ahead', { at, template: 'Old', review });
    await li.act((await nextReview('ahead')).task_code, 'accept');
    await saveSchedule(admin, 'ahead', { at, template: 'New', review });
    await li.act((await nextReview('ahead', 2)).task_code, 'accept');
    await saveSchedule(admin, 'ahead', { at, template: 'New', review, late_s: 600 });
    await until(async () => (await runsOf(admin, 'ahead'))[0]?.status === 'SUCCESS');
    expect(site.posts).toMatchObject([{ text: 'New' }]);
    expect(site.posts[0].at).toBeGreaterThanOrEqual(Date.parse(at));
  });

  it('never sends an unapproved draft after review is turned off', async () => {
    const site = kept(await webhookChannel(admin, 'off'));
    const at = inSeconds(20);
    await saveSchedule(admin, 'off', { at, template: 'Draft', review });
    const first = await nextReview('off');
    await saveSchedule(admin, 'off', { at, template: 'Final' });
    await until(async () => (await runsOf(admin, 'off'))[0]?.status === 'SUCCESS');
    expect(site.posts).toMatchObject([{ text: 'Final' }]);
    await ticketReaches(first.task_code, 'cancelled');
  });
});

it('keeps one revision through a crash while writing, an approval while down, and redeliveries', async () => {
  const site = kept(await webhookChannel(admin, 'crash'));
  const model = kept(await scriptedModel(admin, 'crash', ['龙井上架了。', '另一篇。']));
  await saveSchedule(admin, 'crash', { template: '龙井', agent: { model: 'crash', knowledge: ['shop'] }, review });
  const hanging = model.faults.answer('chat', 'hang');
  const code = await trigger(admin, 'crash');
  await hanging.arrived;
  const generator = system.service('generator');
  await generator.kill();
  await generator.start();
  const first = await nextReview('crash');

  await generator.stop();
  await li.act(first.task_code, 'accept');
  const { run, trace_id } = await admin.ticket(code);
  const event = {
    task_code: code,
    seq: 1,
    status: 'dispatched',
    reason: null,
    facts: {},
    run,
    traceparent: `00-${trace_id}-${'1'.repeat(16)}-01`,
  };
  for (let copy = 0; copy < 3; copy++)
    await system.nats.request('cs.work.generator.runs-dispatched', JSON.stringify([event]), { timeout: 30_000 });
  await generator.start();
  await runReaches(admin, code, ['SUCCESS']);
  expect([site.posts.length, model.asked().length]).toEqual([1, 1]);
  expect((await admin.get(`/v1/content/crash/${run.slot}`)).revisions).toHaveLength(1);
});
