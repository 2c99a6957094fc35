import { afterAll, beforeAll, expect, it } from 'vitest';
import { startFeishuAppSimulator, startWebhookSimulator, startWecomRobotSimulator } from '@countersign/simulators';
import { feishuAppConfig } from '../../libs/channels/src/testing/chat-fixtures.ts';
import { FIXTURES } from '../../libs/channels/src/testing/fixtures.ts';
import { killProcess, runsOf, saveSchedule, until } from '../support/index.ts';
import { idOf, startBench, type Bench } from './platforms.ts';

let bench: Bench;

beforeAll(async () => {
  bench = await startBench({ singleProcess: false });
});

afterAll(() => bench?.stop());

const dispatcher = () => bench.service('dispatcher');
/** Spares the wait for a dead process's claims to run out. */
const endClaims = () => bench.sql(`update dispatcher.job set run_at = now() where kind = 'send'`);

it('makes no second post and no false success, whichever step of whichever platform the dispatcher dies at', async () => {
  const more = { confirm: { timeout_s: 3, poll_s: 0.5 } };
  // A clean run shows how many requests each platform's send takes.
  const steps = await Promise.all(
    FIXTURES.map(async (fixture) => {
      const id = idOf(`clean ${fixture.name}`);
      const { simulator } = await bench.platform(id, fixture, more);
      const checks = simulator.requests.length;
      const send = simulator.faults.hold('send', 'after');
      const code = await bench.fire(id);
      await send.arrived;
      const requests = simulator.requests.length - checks;
      await send.release();
      expect((await bench.reaches(code)).status).toBe('SUCCESS');
      const fates = ['is lost', 'lands late', 'has landed'] as const;
      return [
        { fixture, request: -1, fate: 'started', isSend: false },
        ...Array.from({ length: requests }, (_, request) =>
          fates.map((fate) => ({ fixture, request, fate, isSend: request === requests - 1 })),
        ).flat(),
      ];
    }),
  );
  const cases = await Promise.all(
    steps.flat().map(async (step) => {
      const id = idOf(`${step.fixture.name} ${step.request + 1} ${step.fate}`);
      return { ...step, id, code: '', ...(await bench.platform(id, step.fixture, more)).simulator };
    }),
  );
  expect(cases.filter(({ fixture }) => fixture.kind === 'wechat_mp').length).toBeGreaterThan(12);

  const inRequest = await Promise.all(
    cases
      .filter(({ fate }) => fate !== 'started')
      .map(async (one) => {
        const { faults, fate, request: skip } = one;
        const fault =
          fate === 'is lost'
            ? faults.answer('*', 'hang', { skip })
            : faults.hold('*', fate === 'lands late' ? 'before' : 'after', { skip });
        one.code = await bench.fire(one.id);
        await fault.arrived;
        return one;
      }),
  );
  // These stop between their start and their intent, at the read of the channel.
  const blocker = await bench.superuser.connect();
  await blocker.query('begin; lock table dispatcher.delivery in share mode');
  const started = cases.filter(({ fate }) => fate === 'started');
  for (const one of started) one.code = await bench.fire(one.id);
  const reader = await bench.superuser.connect();
  await reader.query('begin; lock table channels.sending');
  await blocker.query('commit');
  await Promise.all(started.map(({ code }) => bench.reaches(code, 'RUNNING')));
  await dispatcher().kill();
  await reader.query('commit');
  for (const client of [blocker, reader]) client.release();

  await endClaims();
  await dispatcher().start();
  await Promise.all(cases.map(({ code }) => bench.reaches(code)));
  for (const { faults } of inRequest) faults.clear();

  for (const { id, code, fixture, fate, isSend, posts } of cases) {
    const isProvable = !isSend || (fixture.findsLostPost && fate !== 'is lost');
    if (!isSend || fate !== 'is lost') await until(() => posts.length > 0);
    const { status, may_be_live } = await bench.reaches(code, ...(isProvable ? ['SUCCESS'] : []));
    expect(posts.length, id).toBeLessThanOrEqual(1);
    expect(status === 'SUCCESS' ? posts.length === 1 : status === 'FAILED' && may_be_live, id).toBe(true);
  }
}, 240_000);

it('D6: repeats a Feishu message under its uuid after 1 minute, and only looks it up after 61', async () => {
  const cases = await Promise.all(
    [1, 61].map(async (minutes) => {
      const feishu = bench.own(await startFeishuAppSimulator());
      await bench.save(`d6-${minutes}`, 'feishu_app', feishuAppConfig(feishu));
      const lost = feishu.faults.afterEffect('send', 'hang');
      const code = await bench.fire(`d6-${minutes}`);
      await lost.arrived;
      return { feishu, minutes, code };
    }),
  );
  await dispatcher().kill();
  for (const { feishu, minutes } of cases) {
    feishu.clock.advance(minutes * 60_000);
    const sentAt = JSON.stringify(new Date(Date.now() - minutes * 60_000));
    await bench.sql(
      `update dispatcher.job set progress = jsonb_set(progress, '{parts,0,sent_at}', $1) where lane = $2`,
      [sentAt, `d6-${minutes}`],
    );
  }
  await endClaims();
  await dispatcher().start();
  for (const { feishu, minutes, code } of cases) {
    expect(await bench.reaches(code)).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
    const uuids = feishu.requests.filter(({ endpoint }) => endpoint === 'create').map(({ json }) => json!.uuid);
    expect([uuids.length, new Set(uuids).size, feishu.posts.length]).toEqual([minutes === 1 ? 2 : 1, 1, 1]);
  }
});

it('ends the run of a job that became a dead letter, and its replay sends nothing', async () => {
  const loseConfig = (id: string, version = 99) =>
    bench.sql('update channels.channel set version = $1 where id = $2', [version, id]);
  async function failForGood(code: string, schema: string) {
    const job = `${schema}.job set failures = 5, run_at = now() where starts_with(key, $1) and failures between 1 and 4`;
    await until(async () => (await bench.sql(`update ${job} returning 1`, [code]))[0]);
    return bench.reaches(code);
  }
  const site = bench.own(await startWebhookSimulator({ mode: 'pending', pendingMs: Infinity }));
  await bench.save('dead-look-up', 'webhook', { url: site.url, status_url: site.statusUrl });
  const unproven = await bench.fire('dead-look-up');
  const misdirect = `update confirmer.job set payload = jsonb_set(payload::jsonb, '{facts,report,channel_version}', '99')::json`;
  await until(async () => (await bench.sql(`${misdirect} where lane = 'dead-look-up' returning 1`))[0]);
  expect(await failForGood(unproven, 'confirmer')).toMatchObject({
    status: 'FAILED',
    reason_code: 'internal_error',
    may_be_live: true,
  });

  const robot = bench.own(await startWecomRobotSimulator());
  await bench.save('dead', 'wecom_robot', { url: robot.url }, { schedule: { template: '测'.repeat(1400) } });
  const first = robot.faults.hold('send', 'after');
  const begun = await bench.fire('dead');
  await first.arrived;
  await loseConfig('dead');
  await first.release();
  expect(await failForGood(begun, 'dispatcher')).toMatchObject({ status: 'FAILED', may_be_live: true });
  const untouched = await bench.fire('dead');
  expect(await failForGood(untouched, 'dispatcher')).toMatchObject({
    status: 'FAILED',
    reason_code: 'internal_error',
    may_be_live: false,
  });

  await bench.admin.act(untouched, 'cancel', { reason: 'too old' });
  await loseConfig('dead', 1);
  const letters = (await bench.admin.get('/v1/dead-letters')).items.filter(({ origin }) => origin === 'job:send');
  expect(letters).toHaveLength(2);
  for (const { id } of letters) await bench.admin.ok('POST', `/v1/dead-letters/${id}/replay`);
  await until(async () => (await bench.sql(`select from dispatcher.job where lane = 'dead'`)).length === 0);
  expect(robot.posts).toHaveLength(1);
});

it('after a restore, starts paused and only looks up what was due before, until a person says otherwise', async () => {
  const site = bench.own(await startWebhookSimulator());
  await bench.save('restored', 'webhook', { url: site.url, status_url: site.statusUrl }, { confirm: { timeout_s: 1 } });
  // The first goes out, and the database is then as it was before its intent: as in a backup.
  const held = site.faults.hold('post', 'after');
  const sent = await bench.fire('restored');
  await held.arrived;
  await dispatcher().kill();
  await held.release();
  await bench.sql(`update dispatcher.job set progress = null, run_at = now() where lane = 'restored'`);
  const unsent = await bench.fire('restored');
  const restored_at = new Date().toISOString();
  const replica = await bench.replica(['dispatcher'], { COUNTERSIGN_RESTORED_AT: restored_at });

  expect(await bench.reaches(sent)).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
  expect(await bench.reaches(unsent)).toMatchObject({
    status: 'FAILED',
    may_be_live: true,
    reason: expect.stringContaining('backup'),
  });
  const later = await bench.post('restored');
  expect([later.reason_code, site.posts.length]).toEqual(['paused', 1]);
  expect(await bench.admin.ok('POST', '/v1/sending/resume')).toMatchObject({ paused: null, restored_at });
  await bench.reaches(later.task_code, 'SUCCESS');
  await bench.answer(unsent, 'retry');
  expect([(await bench.reaches(unsent)).status, site.posts.length]).toEqual(['SUCCESS', 3]);

  const pauseAt = (at: string) => bench.admin.send('POST', '/v1/sending/pause', { restored_at: at });
  expect((await pauseAt('2999-01-01T00:00:00Z')).status).toBe(400);
  expect((await pauseAt('2020-01-01T00:00:00Z')).body).toMatchObject({ paused: { by: 'admin' }, restored_at });
  await killProcess(replica);
  await dispatcher().start();
  expect(await bench.cli(['verify'])).toMatchObject({ code: 0 });
});

it('after a restore, leaves no run skipped that may have gone out since the backup', async () => {
  const site = bench.own(await startWebhookSimulator());
  const config = { url: site.url, status_url: site.statusUrl };
  const more = { confirm: { timeout_s: 1 }, schedule: { late_s: 1 } };
  await bench.save('was-held', 'webhook', config, { confirm: more.confirm });
  await bench.admin.ok('POST', '/v1/sending/pause');
  const held = await bench.post('was-held');
  expect(held.reason_code).toBe('paused');

  // Two slots pass while the scheduler is down. The second needs a review, so it has no text to look up.
  await bench.save('was-due', 'webhook', config, more);
  const at = new Date(Math.ceil(Date.now() / 1000) * 1000 + 8000).toISOString();
  const late = { at, late_s: 1, channels: ['was-due'] };
  await bench.actor('editor');
  await saveSchedule(bench.admin, 'was-due', late);
  await saveSchedule(bench.admin, 'was-unwritten', { ...late, review: { reviewers: ['editor'], ahead_s: 0 } });
  await bench.service('scheduler').kill();
  await until(() => Date.now() > Date.parse(at) + 1500);
  await bench.admin.ok('POST', '/v1/sending/pause', { restored_at: new Date().toISOString() });
  await bench.service('scheduler').start();

  const inDoubt = (schedule: string) =>
    until(async () => (await runsOf(bench.admin, schedule)).find(({ may_be_live }) => may_be_live));
  const runs = await Promise.all(['was-held', 'was-due', 'was-unwritten'].map(inDoubt));
  for (const run of runs) expect(run).toMatchObject({ status: 'FAILED', reason: expect.stringContaining('backup') });
  const partsOf = async ({ task_code }) =>
    (await bench.admin.ticket(task_code)).events.at(-2).facts.report.parts.length;
  expect([await Promise.all(runs.map(partsOf)), site.posts]).toEqual([[1, 1, 0], []]);

  await bench.admin.ok('POST', '/v1/sending/resume');
  const { task_code } = runs[2];
  expect((await bench.answer(task_code, 'retry')).body.code).toBe('content_gone');
  expect((await bench.answer(task_code, 'attest')).status).toBe(200);
  expect(await bench.cli(['verify'])).toMatchObject({ code: 0 });
});

it('forgets the text of a post after 90 days, and keeps its dedupe key', async () => {
  const robot = bench.own(await startWecomRobotSimulator());
  await bench.save('old', 'wecom_robot', { url: robot.url });
  robot.faults.afterEffect('send', 'cut');
  const { task_code } = await bench.post('old');
  await bench.sql(`update dispatcher.delivery set created_at = now() - interval '91 days' where task_code = $1`, [
    task_code,
  ]);
  await dispatcher().kill();
  await dispatcher().start();
  const forgotten = () => bench.sql('select task_code from dispatcher.delivery where content is null');
  await until(async () => (await forgotten()).length > 0);
  expect(await forgotten()).toEqual([{ task_code }]);
  expect((await bench.answer(task_code, 'retry')).body.code).toBe('content_gone');
});
