import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { alertNoticed } from '@countersign/contracts';
import { startWechatSimulator } from '@countersign/simulators';
import { newTraceparent } from '@countersign/telemetry';
import { alertIn, alertRoute, robotChannel, runReaches, saveSchedule, startSystem } from './support/index.ts';
import { trigger, until, webhookChannel, type Api, type System } from './support/index.ts';

let system: System;
let api: Api;
let pings = 0;
// Down at first, so that its own alert fires.
const monitor = createServer((_request, response) => response.writeHead(++pings > 3 ? 200 : 503).end());
const closing: { close(): Promise<void> }[] = [];
const kept = async <Thing extends { close(): Promise<void> }>(thing: Promise<Thing>) => {
  closing.push(await thing);
  return thing;
};

beforeAll(async () => {
  await once(monitor.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(monitor.address() as AddressInfo).port}/ping`;
  system = await startSystem({ env: { COUNTERSIGN_HEARTBEAT_URL: url } });
  api = system.admin;
});

afterAll(async () => {
  await system?.stop();
  await Promise.all(closing.map((thing) => thing.close()));
  monitor.close();
});

/** A channel and a schedule named `id`, whose posts the platform refuses until `mend` is called. */
async function brokenPosts(id: string, schedules = [id]) {
  const site = await kept(webhookChannel(api, id));
  for (const schedule of schedules) await saveSchedule(api, schedule, { channels: [id] });
  const fault = site.faults.answer('send', { status: 403 }, { times: Infinity });
  const post = async (schedule = id) => runReaches(api, await trigger(api, schedule));
  return { site, post, mend: () => fault.remove() };
}

describe('a system without routes', () => {
  it('says so at start-up, and pings the outside monitor', async () => {
    await until(() => system.logs().some(({ msg }) => msg.startsWith('No alert route is set')));
    await until(() => pings > 0);
    expect(await api.get('/v1/alert-rules')).toMatchObject({ rate_threshold: 0.95, rate_for_s: 300 });
  });
});

// First and alone, since the rate is taken over every channel.
describe('the rule on the effective rate', () => {
  it('fires below 95%, reaches WeCom once, and resolves', async () => {
    await api.ok('PUT', '/v1/alert-rules', { rate_for_s: 3 });
    const robot = await kept(alertRoute(api, 'rate-route', { match: { kinds: ['rate_low'] }, language: 'zh' }));
    const { post, mend } = await brokenPosts('rate');
    const failed = await post();
    mend();
    await Promise.all(Array.from({ length: 18 }, () => post()));

    const alert = await alertIn(api, 'firing', { kind: 'rate_low' }, ({ summary }) => summary.includes('18 of'));
    expect(alert.summary).toMatch(/94\.7%, below 95%.* 1 on "rate"/);
    expect(Date.parse(alert.fired_at) - Date.parse(failed.updated_at)).toBeGreaterThanOrEqual(3000);
    await until(async () => (await api.get(`/v1/alerts/${alert.id}`)).deliveries[0].state === 'delivered');

    // Giving the failed run up is no way to a better rate.
    expect((await api.act(failed.task_code, 'cancel', { reason: 'Too late now' })).status).toBe(201);
    await alertIn(api, 'resolved', { kind: 'run_failed', channel: 'rate' });
    expect((await api.get('/v1/stats')).effective_rate).toBeCloseTo(18 / 19);
    const [{ now }] = await system.sql('select now()');
    await until(
      async () =>
        (await system.sql(`select from alerts.alert where id = ${alert.id} and raised_at > $1`, [now])).length,
    );

    await post();
    await alertIn(api, 'resolved', { id: alert.id });
    await until(() => robot.posts.length === 2);
    expect(robot.posts.map(({ text }) => /(告警|已恢复): 有效执行率过低/.exec(text)?.[1])).toEqual(['告警', '已恢复']);
    expect((await api.get('/v1/alerts?kind=rate_low')).items).toHaveLength(1);
  });

  it('lets old failures leave the window once newer runs fill it', async () => {
    const { post, mend } = await brokenPosts('window');
    await api.ok('PUT', '/v1/alert-rules', { rate_for_s: 1, rate_window_s: 1, rate_min_runs: 3 });
    await post();
    const { id } = await alertIn(api, 'firing', { kind: 'rate_low' }, ({ summary }) =>
      summary.includes('Lost: 1 on "window".'),
    );
    mend();
    for (let runs = 0; runs < 3; runs++) await post();
    await alertIn(api, 'resolved', { id });
    await api.ok('PUT', '/v1/alert-rules', { rate_threshold: 0, outbox_age_s: 3 });
  });
});

describe.concurrent('alerts', () => {
  const routeFor = (id: string, more = {}) =>
    kept(alertRoute(api, `${id}-route`, { match: { channels: [id] }, ...more }));

  it('groups failures by cause, and resolves only when every schedule has recovered', async () => {
    const robot = await routeFor('group', { match: { channels: ['group'], kinds: ['run_failed'] } });
    const { post, mend } = await brokenPosts('group', ['group-a', 'group-b']);
    const first = await post('group-a');
    await until(() => robot.posts.length === 1);
    expect(robot.posts[0]!.text).toContain(`countersign run explain ${first.task_code}`);
    expect(robot.posts[0]!.text).toContain(first.trace_id);
    await post('group-b');
    const { id } = await alertIn(api, 'firing', { kind: 'run_failed', channel: 'group', count: 2 });

    mend();
    await post('group-b');
    await until(
      async () => (await system.sql(`select from confirmer.open_setback where channel = 'group'`)).length === 1,
    );
    expect((await api.get(`/v1/alerts/${id}`)).state).toBe('firing');
    await post('group-a');
    await until(() => robot.posts.length === 2);
    expect(robot.posts[1]!.text).toContain('Resolved: Post failed');
  });

  it('keeps a flapping cause firing', async () => {
    const { post, mend, site } = await brokenPosts('flap');
    mend();
    for (let round = 1; round <= 4; round++) {
      site.faults.answer('send', { status: 403 });
      const { task_code } = await post();
      await alertIn(api, 'firing', { kind: 'run_failed', task_code });
      await post();
      await until(
        async () => (await system.sql(`select from confirmer.open_setback where channel = 'flap'`)).length === 0,
      );
    }
    const { items } = await api.get('/v1/alerts?kind=run_failed&limit=1000');
    const states = items
      .filter(({ channel }: any) => channel === 'flap')
      .map(({ state, count }: any) => [state, count]);
    expect(states).toEqual([
      ['firing', 2],
      ['resolved', 1],
      ['resolved', 1],
    ]);
  });

  it('reminds until someone acknowledges', async () => {
    const match = { channels: ['remind'], kinds: ['run_failed'] };
    const robot = await routeFor('remind', { match, remind_s: 1 });
    await (await brokenPosts('remind')).post();
    await until(() => robot.posts.some(({ text }) => text.includes('Still firing')));
    const { id } = await alertIn(api, 'firing', { kind: 'run_failed', channel: 'remind' });
    expect((await (await system.actor('bystander')).send('POST', `/v1/alerts/${id}/acknowledge`)).status).toBe(403);
    expect(await api.ok('POST', `/v1/alerts/${id}/acknowledge`)).toMatchObject({ acknowledged_by: 'admin' });

    // A route that has not heard of it is still told once, and shows that reminders would have come due by now.
    const late = await kept(alertRoute(api, 'remind-late', { match, remind_s: 1 }));
    await until(() => late.posts.length === 1);
    await until(
      async () =>
        (await system.sql(`select from alerts.route where id = 'remind-late' and free_at < now() - interval '1s'`))
          .length,
    );
    await api.ok('POST', `/v1/alerts/${id}/resolve`);
    await until(() => late.posts.length === 2);
    expect(late.posts[1]!.text).toContain('Resolved');
  });

  it('tells of a post lost after a quiet spell, although its cause is still firing and acknowledged', async () => {
    const robot = await routeFor('stale', { match: { channels: ['stale'], kinds: ['run_failed'] } });
    const { post } = await brokenPosts('stale');
    await post();
    const isTold = ({ deliveries }: any) => deliveries[0].state === 'delivered';
    const { id } = await alertIn(api, 'firing', { kind: 'run_failed', channel: 'stale' }, isTold);
    await api.ok('POST', `/v1/alerts/${id}/acknowledge`);
    await post();
    await alertIn(api, 'firing', { id, count: 2, acknowledged_by: 'admin' });

    await system.sql(`update alerts.alert set raised_at = now() - interval '1 day' where id = ${id}`);
    const { task_code } = await post();
    await until(() => robot.posts.some(({ text }) => text.includes(task_code)));
    expect(robot.posts.map(({ text }) => text.match(/Firing.*\d/g))).toEqual([
      [`Firing: Post failed #${id}`],
      [`Firing: Post failed #${id} ×3`],
    ]);
    await alertIn(api, 'firing', { id, acknowledged_by: null });
  });

  it('sends no alert to a channel that has become an official account', async () => {
    await routeFor('turned');
    const wechat = await kept(startWechatSimulator());
    const config = { app_id: wechat.switches.appId, secret: wechat.switches.secret, base_url: wechat.baseUrl };
    await api.ok('PUT', '/v1/channels/turned-route', { kind: 'wechat_mp', config });
    expect((await api.ok('POST', '/v1/alert-routes/turned-route/test')).items).toMatchObject([
      { delivered: false, error: expect.stringContaining('would publish alerts') },
    ]);
  });

  it('tells the route of a schedule of its missed run, and anew after a resolution by hand', async () => {
    const robot = await routeFor('absent', { match: { schedules: ['absent'] } });
    await system.sql(
      `insert into confirmer.absent_run values ('job:absent:x', 'absent', null, null, now() - interval '1 hour')`,
    );
    await until(() => robot.posts.some(({ text }) => text.includes('1 of "absent"')));
    const { id } = await alertIn(api, 'firing', { kind: 'run_missed' });
    await api.ok('POST', `/v1/alerts/${id}/resolve`);
    const again = await alertIn(api, 'firing', { kind: 'run_missed' });
    await system.sql(`delete from confirmer.absent_run where schedule = 'absent'`);
    await alertIn(api, 'resolved', { id: again.id });
  });

  it('takes routes from a file, and has the doctor say what they leave out', async () => {
    const robot = await kept(robotChannel(api, 'applied'));
    const file = join(system.home, 'routes.yaml');
    const route = '{ id: applied, channel: applied, language: zh, match: { channels: [applied] } }';
    writeFileSync(file, `alert_routes: [${route}]`);
    expect((await system.cli(['apply', file])).stdout).toMatch(/created +alert route applied/);
    await api.ok('POST', '/v1/alert-routes/applied/test');
    expect(robot.posts).toMatchObject([{ text: expect.stringContaining('告警通道测试') }]);
    const { stdout } = await system.cli(['doctor', '--data-dir', system.dataDir]);
    expect(stdout).toMatch(/warning +Alert routes .*service_silent.* may reach nobody/);
  });

  it('advises a command that sends the corrected schedule, since a retry would not', async () => {
    const site = await kept(webhookChannel(api, 'typo'));
    const due = new Date(Math.floor(Date.now() / 60_000 - 1) * 60_000);
    const cron = { cron: `${due.getUTCMinutes()} ${due.getUTCHours()} * * *` };
    await saveSchedule(api, 'typo', { ...cron, template: '{% if slot contains "-b1" %}{{ nope }}{% endif %}Old' });
    const { items } = await api.ok('POST', '/v1/schedules/typo/backfill', { from: due });
    await runReaches(api, items[0].task_code, ['FAILED']);
    const { advice } = await api.get(`/v1/runs/${items[0].task_code}/explain`);

    await saveSchedule(api, 'typo', { ...cron, template: 'Corrected' });
    expect(await system.cli(advice[0].split('countersign ')[1].split(' '))).toMatchObject({ code: 0 });
    await until(() => site.posts.length > 0);
    expect(site.posts).toMatchObject([{ text: 'Corrected' }]);
  });

  it('holds back a silenced alert until the silence ends, and for good if it resolves first', async () => {
    const robot = await routeFor('quiet', { match: { channels: ['quiet'], kinds: ['run_failed'] } });
    const { post, mend, site } = await brokenPosts('quiet');
    const silence = await api.ok('POST', '/v1/silences', { channel: 'quiet', duration_s: 600, reason: 'Moving hosts' });
    await post();
    mend();
    await alertIn(api, 'firing', { kind: 'run_failed', channel: 'quiet', silenced_until: silence.until });
    await post();
    await alertIn(api, 'resolved', { kind: 'run_failed', channel: 'quiet' });
    site.faults.answer('send', { status: 403 });
    const { task_code } = await post();
    await alertIn(api, 'firing', { kind: 'run_failed', task_code });
    expect((await api.get('/v1/silences')).items).toContainEqual(silence);
    expect(robot.posts).toEqual([]);

    await api.ok('DELETE', `/v1/silences/${silence.id}`);
    await until(() => robot.posts.length === 1);
    expect(robot.posts[0]!.text).toContain(task_code);
    expect(robot.posts[0]!.text).not.toContain('Resolved');
  });

  it('falls back when a route breaks, and shows that it has', async () => {
    const spare = await kept(robotChannel(api, 'spare'));
    const robot = await routeFor('fall', { fallback: ['spare'] });
    robot.switches.state = 'removed';
    await (await brokenPosts('fall')).post();
    const alert = await alertIn(
      api,
      'firing',
      { kind: 'run_failed', channel: 'fall' },
      ({ deliveries }) => deliveries[0].channel,
    );
    expect(alert.deliveries).toMatchObject([
      { state: 'delivered', channel: 'spare', error: expect.stringContaining('93000') },
    ]);
    expect(spare.posts[0]!.text).toContain('"fall"');
    const broken = await alertIn(api, 'firing', { kind: 'route_broken' }, ({ summary }) =>
      summary.includes('fall-route'),
    );
    expect(JSON.stringify([alert, broken])).not.toContain(robot.switches.key);

    robot.switches.state = 'active';
    expect((await api.ok('POST', '/v1/alert-routes/fall-route/test')).items).toEqual([
      { channel: 'fall-route', delivered: true, error: null },
      { channel: 'spare', delivered: true, error: null },
    ]);
    await alertIn(api, 'resolved', { id: broken.id });
  });

  it('tries again when nobody took a message', async () => {
    const robot = await routeFor('again', { match: { channels: ['again'], kinds: ['run_failed'] } });
    const fault = robot.faults.answer('send', { status: 502 }, { times: Infinity });
    await (await brokenPosts('again')).post();
    await alertIn(
      api,
      'firing',
      { kind: 'run_failed', channel: 'again' },
      ({ deliveries }) => deliveries[0].state === 'failed',
    );
    fault.remove();
    await until(() => robot.posts.length === 1);
  });

  it('notices a route whose channel is gone, and refuses to save one', async () => {
    await routeFor('gone');
    await system.sql(`update channels.channel set enabled = false where id = 'gone-route'`);
    const { id } = await alertIn(api, 'firing', { kind: 'route_broken' }, ({ summary }) =>
      summary.includes('gone-route'),
    );
    const refused = await api.send('PUT', '/v1/alert-routes/other', { channel: 'gone-route' });
    expect([refused.status, refused.body.code]).toEqual([400, 'channel_not_configured']);
    await api.ok('DELETE', '/v1/alert-routes/gone-route');
    await alertIn(api, 'resolved', { id });
  });

  it("takes other services' notices in any order, sends a storm as one message, and keeps text as text", async () => {
    const notice = (cause: string, second: number, state = 'firing') => ({
      cause,
      state,
      kind: 'feed_broken',
      channel: 'storm',
      traceparent: newTraceparent(),
      summary: '<@all> **x** [y](https://example.com)',
      at: new Date(Date.now() + second * 1000).toISOString(),
    });
    const robot = await routeFor('storm');
    const send = (notices: object[]) =>
      system.nats.request(alertNoticed.subject, JSON.stringify(notices), { timeout: 30_000 });
    await send([notice('overtaken', 60, 'resolved')]);
    await until(async () => (await system.sql(`select from confirmer.alert_notice where cause = 'overtaken'`)).length);
    await send([notice('overtaken', 0), ...Array.from({ length: 40 }, (_, index) => notice(`storm:${index}`, 0))]);
    await until(() => robot.posts.length > 0);
    expect(robot.posts).toMatchObject([{ mentions: [], text: expect.stringContaining('Feed broken ×34') }]);
    expect(robot.posts[0]!.text).not.toContain('[y](');
  });

  it('alerts on dead letters and an old outbox row, until they are gone', async () => {
    await system.sql(
      `insert into scheduler.dead_letter (origin, body, cause, fingerprint) values ('job:x', '', 'x', 'x')`,
    );
    await system.sql(`insert into gateway.outbox (subject, body) values ('nowhere', '{}')`);
    const dead = await alertIn(api, 'firing', { kind: 'dead_letters', count: 1 });
    const old = await alertIn(api, 'firing', { kind: 'outbox_old' }, ({ summary }) => summary.includes('nowhere'));
    await system.sql(`delete from scheduler.dead_letter; delete from gateway.outbox where subject = 'nowhere'`);
    for (const { id } of [dead, old]) await alertIn(api, 'resolved', { id });
  });

  it('alerts while the outside monitor refuses its pings', async () => {
    const { summary } = await alertIn(api, 'resolved', { kind: 'monitor_unreachable' });
    expect(summary).toContain('HTTP 503');
  });

  it('sends a daily digest', async () => {
    const robot = await routeFor('digest', { digest: { at: '9:00', timezone: 'Asia/Shanghai' } });
    const dueAt = async () =>
      (await system.sql(`select digest_at from alerts.route where id = 'digest-route'`))[0].digest_at;
    expect((await dueAt()).toISOString()).toContain('T01:00:00');
    await system.sql(`update alerts.route set digest_at = now() where id = 'digest-route'`);
    await until(async () => (await dueAt()) > new Date());
    expect(robot.posts).toHaveLength(1);
    expect(robot.posts[0]!.text).toContain('rate: 95% (due 20, confirmed 19, failed 1)');
  });

  it('gives the figures by schedule and by day', async () => {
    const { post, mend } = await brokenPosts('split', ['split-a', 'split-b']);
    await post('split-a');
    mend();
    await Promise.all([post('split-a'), post('split-b')]);
    const figures = async (query: string) => (await api.get(`/v1/stats/breakdown?channel=split&${query}`)).items;
    expect(await figures('by=schedule')).toMatchObject([
      { key: 'split-a', due: 2, failed: 1, effective_rate: 0.5, due_rate: 0.5 },
      { key: 'split-b', due: 1, effective_rate: 1 },
    ]);
    expect((await figures('by=day&timezone=asia/shanghai'))[0].key).toContain('T16:00:00');
    for (const zone of ['%2B08:00', 'CST'])
      expect((await api.send('GET', `/v1/stats/breakdown?by=day&timezone=${zone}`)).status).toBe(400);
  });

  it('says that a run waits for its review', async () => {
    await system.actor('editor');
    await kept(webhookChannel(api, 'reviewed'));
    await saveSchedule(api, 'reviewed', { review: { reviewers: ['editor'] } });
    const code = await trigger(api, 'reviewed');
    await until(async () =>
      (await api.get(`/v1/runs/${code}/explain`)).waiting_for.startsWith('the review review:reviewed:'),
    );
  });

  it('explains a run', async () => {
    const { post, mend } = await brokenPosts('why');
    const explain = (code: string) => api.send('GET', `/v1/runs/${encodeURIComponent(code)}/explain`);
    const failed = await post();
    expect((await explain(failed.task_code)).body).toMatchObject({
      ...failed,
      cause: expect.stringContaining('HTTP 403'),
      advice: [expect.stringContaining('run retry'), expect.any(String)],
    });
    mend();
    const { body } = await explain((await post()).task_code);
    expect(body).toMatchObject({ status: 'SUCCESS', cause: null, waiting_for: null, advice: [] });
    const steps = body.timeline.map(({ step }: any) => step);
    expect(steps).toEqual(['due', 'dispatch', 'start', 'send', 'submit', 'accept']);
    expect((await explain('run:why:never:why')).status).toBe(404);
  });
});
