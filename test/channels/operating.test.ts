import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startFeishuAppSimulator, startWebhookSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import { feishuAppConfig } from '../../libs/channels/src/testing/chat-fixtures.ts';
import { COVER, sha256Of } from '../../libs/channels/src/testing/wechat-fixture.ts';
import { runsOf, saveSchedule, until } from '../support/index.ts';
import { startBench, type Bench } from './platforms.ts';

let bench: Bench;
let admin: Bench['admin'];

beforeAll(async () => {
  bench = await startBench({});
  admin = bench.admin;
});

afterAll(() => bench?.stop());

async function site(id: string, switches = {}, more = {}) {
  const simulator = bench.own(await startWebhookSimulator(switches));
  const settings = await bench.save(id, 'webhook', { url: simulator.url, status_url: simulator.statusUrl }, more);
  return { ...simulator, settings };
}

async function robot(id: string, more = {}) {
  const simulator = bench.own(await startWecomRobotSimulator());
  return { ...simulator, settings: await bench.save(id, 'wecom_robot', { url: simulator.url }, more) };
}

async function feishu(id: string, more = {}) {
  const simulator = bench.own(await startFeishuAppSimulator());
  return { ...simulator, settings: await bench.save(id, 'feishu_app', feishuAppConfig(simulator), more) };
}

const checksOf = async (id: string) => (await admin.get(`/v1/channels/${id}/checks`)).items;
const ticketReaches = (code: string, status: string) => until(async () => (await admin.ticket(code)).status === status);

/** Lets the time pass until the channel's next check, and says how long that was. */
async function skipToNextCheck(id: string) {
  const { length } = await checksOf(id);
  const [{ wait_s }] = await bench.sql(
    `select extract(epoch from next_check_at - now())::float as wait_s from dispatcher.channel_health where channel = $1`,
    [id],
  );
  await bench.sql(`update dispatcher.channel_health set next_check_at = now() where channel = '${id}';
    update dispatcher.job set run_at = now(), epoch = epoch + 1 where kind = 'patrol' and key = '${id}'`);
  await until(async () => (await checksOf(id)).length > length);
  return wait_s;
}

describe.concurrent('a person', () => {
  it('may say that a run in doubt arrived; an agent or a stranger may not, nor anyone of a run that never left', async () => {
    const { faults } = await robot('attest');
    faults.afterEffect('send', 'cut');
    const { task_code, seq } = await bench.post('attest');
    const agent = await bench.actor('bot', { kind: 'agent', roles: ['operator'] });
    for (const api of [agent, await bench.actor('stranger')]) {
      for (const action of ['attest', 'retry'] as const)
        expect((await bench.answer(task_code, action, {}, api)).status).toBe(403);
    }
    expect((await bench.answer(task_code, 'attest', { expected_seq: seq - 1 })).body.code).toBe('stale_seq');
    expect((await bench.answer(task_code, 'attest', { url: 'javascript:void(0)' })).status).toBe(400);
    await bench.answer(task_code, 'attest', { expected_seq: seq }, await bench.actor('li', { roles: ['operator'] }));
    expect((await admin.ticket(task_code)).events.at(-1)).toMatchObject({
      to_status: 'accepted',
      actor: 'confirmer',
      facts: { proof: 'attested', on_word_of: 'li' },
    });
    expect((await bench.answer(task_code, 'retry')).body.code).toBe('wrong_state');

    faults.answer('send', { status: 403 });
    expect((await bench.answer((await bench.post('attest')).task_code, 'attest')).body.code).toBe('wrong_state');
  });

  it('sends only the unproven parts again, once for five clicks, however late', async () => {
    const template = ['甲', '乙', '丙'].map((letter) => letter.repeat(1200)).join('\n\n');
    const { faults, posts } = await robot('parts', { schedule: { template, late_s: 20 } });
    faults.answer('send', 'cut', { skip: 1 });
    const { task_code, seq, due_at } = await bench.post('parts');
    expect(posts).toHaveLength(1);
    await until(() => Date.now() > Date.parse(due_at) + 20_000);
    const answers = await Promise.all(
      [1, 2, 3, 4, 5].map(() => bench.answer(task_code, 'retry', { expected_seq: seq })),
    );
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([202, 409, 409, 409, 409]);
    expect((await bench.reaches(task_code)).status).toBe('SUCCESS');
    expect(posts.map(({ text }) => /[甲乙丙]/.exec(text)?.[0])).toEqual(['甲', '乙', '丙']);
  });

  it('causes no second post by "send again" when the first has shown up since the last look', async () => {
    const receiver = await site(
      'late',
      { mode: 'pending', pendingMs: Infinity },
      { confirm: { poll_s: 3600, timeout_s: 0.5 } },
    );
    const { task_code } = await bench.post('late');
    receiver.settle();
    await bench.answer(task_code, 'retry');
    expect(await bench.reaches(task_code)).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
    expect(receiver.posts).toHaveLength(1);
  });

  it('never sees "nothing went out" when a second attempt is refused', async () => {
    const { faults } = await robot('refused-again');
    faults.afterEffect('send', 'cut');
    const { task_code } = await bench.post('refused-again');
    faults.answer('send', { status: 403 });
    await bench.answer(task_code, 'retry');
    expect(await bench.reaches(task_code)).toMatchObject({ status: 'FAILED', may_be_live: true });
  });

  it('retries in bulk, leaving out what may be live unless asked', async () => {
    const { faults, posts } = await site('bulk', {}, { confirm: { timeout_s: 0.5 } });
    faults.answer('post', { status: 403 }, { times: 2 });
    faults.answer('post', 'cut');
    const runs = [await bench.post('bulk'), await bench.post('bulk'), await bench.post('bulk')];
    const filter = { channel: 'bulk', since: runs[0].due_at };
    const retry = async (more: object) =>
      (await admin.ok('POST', '/v1/runs/retry', { ...filter, ...more })).items.map(({ outcome }) => outcome);
    expect(await retry({ dry_run: true })).toEqual(['would_retry', 'would_retry', 'left']);
    expect(await retry({ reason_code: 'platform_refused' })).toEqual(['retried', 'retried']);
    expect(await retry({ include_may_be_live: true })).toEqual(['retried']);
    for (const { task_code } of runs) expect((await bench.reaches(task_code)).status).toBe('SUCCESS');
    expect(posts).toHaveLength(3);
  });

  it('sends a test message, which on WeChat is only a draft', async () => {
    const { posts, switches } = await robot('tested');
    expect(await admin.ok('POST', '/v1/channels/tested/test')).toMatchObject({
      outcome: 'proven',
      proof: 'acknowledged',
    });
    switches.state = 'removed';
    expect(await admin.ok('POST', '/v1/channels/tested/test')).toMatchObject({ outcome: 'failed' });
    expect([posts.length, await runsOf(admin, 'tested')]).toEqual([1, []]);

    const wechat = await bench.wechat('tested-mp', {}, { config: { cover: sha256Of(COVER) } });
    const { code, stdout } = await bench.cli(['channel', 'test', 'tested-mp', '--json']);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { outcome: 'unproven', reason_code: 'draft_saved' }]);
    expect([wechat.drafts.size, wechat.posts]).toEqual([1, []]);
  });
});

describe.concurrent('a paused channel', () => {
  it('skips without an alert, stays paused through an edit, and then sends only what is in time', async () => {
    const { posts, settings } = await site('paused');
    await saveSchedule(admin, 'paused-brief', { channels: ['paused'], late_s: 1 });
    await admin.ok('POST', '/v1/channels/paused/pause', { reason: 'launch day' });
    const [run, stale] = await Promise.all([bench.post('paused'), bench.post('paused-brief')]);
    expect(run).toMatchObject({
      status: 'SKIPPED',
      reason_code: 'paused',
      reason: expect.stringContaining('launch day'),
    });
    expect(await admin.get('/v1/stats?schedule=paused')).toMatchObject({ skipped_planned: 1 });
    expect((await admin.ok('PUT', '/v1/channels/paused', { ...settings, confirm: { poll_s: 0.3 } })).paused.by).toBe(
      'admin',
    );
    expect((await bench.answer(run.task_code, 'retry')).body.code).toBe('paused');
    await until(() => Date.now() > Date.parse(stale.due_at) + 1000);

    await admin.ok('POST', '/v1/channels/paused/resume');
    await bench.reaches(run.task_code, 'SUCCESS');
    expect([posts.length, (await bench.reaches(stale.task_code)).status]).toEqual([1, 'SKIPPED']);
    await bench.answer(stale.task_code, 'retry');
    expect((await bench.reaches(stale.task_code)).status).toBe('SUCCESS');
  });

  it('stops an article that was being prepared', async () => {
    const wechat = await bench.wechat('paused-mp');
    const held = wechat.faults.hold('draft/add', 'after');
    const code = await bench.fire('paused-mp');
    await held.arrived;
    await admin.ok('POST', '/v1/channels/paused-mp/pause');
    await held.release();
    expect([(await bench.reaches(code)).reason_code, wechat.posts]).toEqual(['paused', []]);
  });

  it('holds the rest of a post that has begun', async () => {
    const { faults, posts } = await robot('paused-midway', { schedule: { template: '测'.repeat(1400) } });
    const held = faults.hold('send', 'after');
    const code = await bench.fire('paused-midway');
    await held.arrived;
    await admin.ok('POST', '/v1/channels/paused-midway/pause');
    await held.release();
    await until(
      async () => (await bench.sql(`select from dispatcher.job where lane = 'paused-midway' and epoch > 2`))[0],
    );
    expect(posts).toHaveLength(1);
    await admin.ok('POST', '/v1/channels/paused-midway/resume');
    expect([(await bench.reaches(code)).status, posts.length]).toEqual(['SUCCESS', 2]);
  });
});

describe.concurrent('health', () => {
  it('gives a broken channel one ticket and one alert, judges the repair, and lets blocked runs go on', async () => {
    const owner = await bench.actor('wang');
    const { switches, posts } = await feishu('broken', { owner: 'wang' });
    switches.chatState = 'bot_removed';
    const runs = await Promise.all([bench.post('broken'), bench.post('broken')]);
    expect(runs).toMatchObject([{ status: 'FAILED', may_be_live: false }, { status: 'FAILED' }]);
    expect(await bench.alert('broken', 'channel_broken')).toMatchObject({
      summary: expect.stringContaining('broken at 20'),
    });
    const { repair_ticket, ...check } = await admin.ok('POST', '/v1/channels/broken/check');
    expect(check).toMatchObject({ ok: false, would_fail: [{ schedule: 'broken' }] });
    await ticketReaches(repair_ticket, 'dispatched');
    expect((await admin.get('/v1/tasks?owner=wang')).items).toHaveLength(1);

    async function claimRepair() {
      await owner.act(repair_ticket, 'start');
      await owner.act(repair_ticket, 'submit', { evidence_ref: 'added the bot again' });
    }
    await claimRepair();
    await ticketReaches(repair_ticket, 'returned');
    switches.chatState = 'normal';
    await claimRepair();
    await ticketReaches(repair_ticket, 'accepted');
    await bench.alert('broken', 'channel_broken', 'resolved');
    for (const { task_code } of runs) await bench.reaches(task_code, 'SUCCESS');
    expect(posts).toHaveLength(2);
    expect((await checksOf('broken')).map(({ ok }) => ok).join()).toMatch(/^true(,false)+,true$/);
  });

  it('looks twice before it reports a fault that may pass, and winds up when the channel is deleted', async () => {
    const { faults } = await site('flaky');
    faults.answer('ping', { status: 503 }, { times: Infinity });
    await skipToNextCheck('flaky');
    expect((await admin.get('/v1/channels/flaky')).health).toMatchObject({ ok: false, repair_ticket: null });
    expect(await skipToNextCheck('flaky')).toBeLessThanOrEqual(60);
    const { repair_ticket } = (await admin.get('/v1/channels/flaky')).health;
    await ticketReaches(repair_ticket, 'dispatched');
    await admin.ok('DELETE', '/v1/channels/flaky');
    await ticketReaches(repair_ticket, 'cancelled');
    await bench.alert('flaky', 'channel_broken', 'resolved');
  });

  it('D16: an idle week costs under 1% of a monthly quota', async () => {
    const app = await feishu('idle');
    for (let day = 0; day < 7; day++) await skipToNextCheck('idle');
    expect((await checksOf('idle')).map(({ occasion }) => occasion)).toEqual([...Array(7).fill('patrol'), 'save']);
    expect(app.quotaUsed()).toBeLessThan(app.switches.monthlyQuota / 100);
    const [{ next_check_at }] = await bench.sql(`select * from dispatcher.channel_health where channel = 'idle'`);
    expect([next_check_at.getHours(), next_check_at.getMinutes()]).toEqual([3, 17]);
  });
});

describe('all channels', () => {
  it('checks once for 200 schedules, reads configs from the cache, and uses an edit at once', async () => {
    const [first, second] = [await site('cached'), await site('cached-next')];
    await Promise.all(
      Array.from({ length: 200 }, (_, n) => saveSchedule(admin, `cached-${n}`, { channels: ['cached'] })),
    );
    expect(first.requests.filter(({ endpoint }) => endpoint === 'ping')).toHaveLength(1);
    const before = (await admin.get('/v1/sending')).config_cache;
    for (let n = 0; n < 20; n++) await bench.post('cached');
    await admin.ok('PUT', '/v1/channels/cached', second.settings);
    const { task_code } = await bench.post('cached');
    const { hits, misses } = (await admin.get('/v1/sending')).config_cache;
    expect([first.posts.length, second.posts.length, misses - before.misses]).toEqual([20, 1, 1]);
    expect((hits - before.hits) / (hits - before.hits + 1)).toBeGreaterThan(0.95);
    expect((await admin.ticket(task_code)).events[2].facts.report.channel_version).toBe(2);
  });

  it('pause together, and go on together', async () => {
    const { posts } = await site('all');
    await admin.ok('POST', '/v1/sending/pause');
    const { task_code, reason_code } = await bench.post('all');
    expect([reason_code, posts]).toEqual(['paused', []]);
    expect(await admin.ok('POST', '/v1/sending/resume')).toMatchObject({ paused: null });
    await bench.reaches(task_code, 'SUCCESS');
  });

  it('logged no error', () => {
    expect(bench.logs().filter(({ level }) => level === 'error')).toEqual([]);
  });
});
