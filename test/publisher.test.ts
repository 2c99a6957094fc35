import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  killProcess,
  NEVER,
  runReaches,
  runsOf,
  saveSchedule,
  startSystem,
  trigger,
  until,
  webhookChannel,
  type System,
} from './support/index.ts';

let system: System;
let admin;
const sites: { close(): Promise<void> }[] = [];

beforeAll(async () => {
  system = await startSystem({ singleProcess: false });
  admin = system.admin;
});

afterAll(async () => {
  await system?.stop();
  await Promise.all(sites.map((site) => site.close()));
});

/** A channel and a schedule, both named `id`. */
async function setUp(id, options = {}, schedule = {}) {
  const site = await webhookChannel(admin, id, options);
  sites.push(site);
  await saveSchedule(admin, id, schedule);
  return site;
}

const statsOf = (id) => admin.get(`/v1/stats?schedule=${id}`);
const alertOn = (channel) =>
  until(async () => (await admin.get('/v1/alerts?state=firing')).items.find((alert) => alert.channel === channel));
const inSeconds = (seconds) => new Date(Math.ceil(Date.now() / 1000 + seconds) * 1000).toISOString();

describe.concurrent('a run', () => {
  it('is accepted on read-back, with one trace id on its events, its request and the logs of five services', async () => {
    const site = await setUp(
      'good',
      { secret: 'whsec_c2VjcmV0LXNlY3JldA==', config: { secret: 'whsec_c2VjcmV0LXNlY3JldA==' } },
      {
        at: inSeconds(2),
        title: '早报 {{ date }}',
      },
    );
    const { task_code } = await until(async () => (await runsOf(admin, 'good'))[0]);
    const run = await runReaches(admin, task_code);
    expect(run).toMatchObject({ status: 'SUCCESS', proof: 'read_back', url: site.posts[0].url, may_be_live: false });
    expect(site.posts).toMatchObject([{ title: `早报 ${run.due_at.slice(0, 10)}` }]);

    const { events } = await admin.ticket(task_code);
    expect(events.map(({ action, actor, trace_id }) => [action, actor, trace_id])).toEqual([
      ['dispatch', 'admin', run.trace_id],
      ['start', 'dispatcher', run.trace_id],
      ['submit', 'dispatcher', run.trace_id],
      ['accept', 'confirmer', run.trace_id],
    ]);
    expect(site.sends()[0].headers).toMatchObject({
      traceparent: expect.stringContaining(run.trace_id),
      'idempotency-key': site.posts[0].key,
    });
    const logging = () =>
      new Set(
        system
          .logs()
          .filter(({ trace_id }) => trace_id === run.trace_id)
          .map(({ service }) => service),
      );
    await until(() => logging().size >= 5);
    expect(logging()).toEqual(new Set(['scheduler', 'task-service', 'generator', 'dispatcher', 'confirmer']));
    expect(await statsOf('good')).toMatchObject({
      due: 1,
      success: 1,
      effective_rate: 1,
      success_by_proof: { read_back: 1 },
    });
  });

  it('fails when the platform answers 200 and never publishes, and no admin can accept it (T2)', async () => {
    await setUp('liar', { mode: 'drop', confirm: { timeout_s: 1 } });
    const code = await trigger(admin, 'liar');
    expect(await runReaches(admin, code)).toMatchObject({
      status: 'FAILED',
      reason_code: 'confirmation_timeout',
      may_be_live: true,
    });
    expect(await alertOn('liar')).toMatchObject({ kind: 'run_failed', task_code: code });
    expect((await admin.act(code, 'accept')).status).toBe(403);
    expect((await admin.act(code, 'accept', { actor: 'confirmer' })).status).toBe(403);
    expect((await admin.ticket(code)).owner_id).toBe('admin');
    expect((await admin.act(code, 'cancel', { reason: 'give up' })).status).toBe(201);
    expect(await statsOf('liar')).toMatchObject({ failed: 1, skipped: 0, effective_rate: 0 });
  });

  it('fires once for a repeated trigger key', async () => {
    const site = await setUp('twice');
    const codes = await Promise.all([1, 2, 3].map(() => trigger(admin, 'twice', 'same')));
    await runReaches(admin, codes[0]);
    expect([new Set(codes).size, (await runsOf(admin, 'twice')).length, site.posts.length]).toEqual([1, 1, 1]);
  });

  it.each(['disabled', 'deleted'])(
    'D1: is skipped, with an alert and a lower rate, once its channel is %s',
    async (how) => {
      const site = await setUp(how);
      await runReaches(admin, await trigger(admin, how));
      if (how === 'deleted') await admin.ok('DELETE', '/v1/channels/deleted');
      else await admin.ok('PUT', '/v1/channels/disabled', { ...site.settings, enabled: false });
      const code = await trigger(admin, how);
      expect(await runReaches(admin, code)).toMatchObject({
        status: 'SKIPPED',
        reason_code: 'channel_not_configured',
        may_be_live: false,
      });
      expect(await alertOn(how)).toMatchObject({ state: 'firing' });
      expect(await statsOf(how)).toMatchObject({ due: 2, success: 1, skipped: 1, effective_rate: 0.5 });
      expect(site.posts).toHaveLength(1);
    },
  );

  it.each([
    ['500', { status: 500 }],
    ['cut', 'cut'],
    ['hang', 'hang'],
  ] as const)('D5: is found by look-up when the platform stores it and then fails: %s', async (name, ending) => {
    const site = await setUp(`stored-${name}`);
    site.faults.afterEffect('post', ending);
    expect(await runReaches(admin, await trigger(admin, `stored-${name}`))).toMatchObject({ status: 'SUCCESS' });
    expect(site.sends()).toHaveLength(1);
  });

  it('D5: is left to a person when its reply is lost and there is nowhere to look', async () => {
    const site = await setUp('blind', { config: { status_url: undefined }, confirm: { accept: 'acknowledged' } });
    site.faults.afterEffect('post', { status: 500 });
    expect(await runReaches(admin, await trigger(admin, 'blind'))).toMatchObject({
      status: 'FAILED',
      may_be_live: true,
    });
    expect(site.sends()).toHaveLength(1);
  });

  it('goes again under the same key only where that is safe', async () => {
    const site = await setUp('again', { dedupe: true, config: { idempotent: true } });
    site.faults.answer('post', { status: 429 });
    site.faults.afterEffect('post', 'cut');
    expect(await runReaches(admin, await trigger(admin, 'again'))).toMatchObject({ status: 'SUCCESS' });
    expect(site.sends().map(({ json }) => json!.key)).toEqual(Array(3).fill(site.posts[0].key));
    expect(site.posts).toHaveLength(1);
  });

  it('is blocked, not in doubt, when the platform refuses it', async () => {
    const site = await setUp('refusing');
    site.faults.answer('post', { status: 403 });
    const code = await trigger(admin, 'refusing');
    expect(await runReaches(admin, code)).toMatchObject({
      status: 'FAILED',
      reason_code: 'platform_refused',
      may_be_live: false,
    });
    await alertOn('refusing');
    await admin.act(code, 'dispatch');
    await runReaches(admin, code, ['SUCCESS']);
    await until(async () =>
      (await admin.get('/v1/alerts?state=resolved')).items.some(({ channel }) => channel === 'refusing'),
    );
  });
});

describe.concurrent('saving', () => {
  it('refuses a channel that fails its check or could never prove a post, and saves nothing', async () => {
    const site = await setUp('checked');
    const put = (config) => admin.send('PUT', '/v1/channels/bad', { kind: 'webhook', config });
    expect((await put({ url: site.url })).body).toMatchObject({
      code: 'channel_invalid',
      detail: expect.stringContaining('acknowledged'),
    });
    expect((await put({ url: `${site.baseUrl}/nowhere`, status_url: site.statusUrl })).body).toMatchObject({
      status: 400,
      code: 'channel_invalid',
    });
    expect((await admin.send('GET', '/v1/channels/bad')).status).toBe(404);
  });

  it('takes no proof from a status_url that calls every key published', async () => {
    const site = await setUp('gullible');
    const published = { body: { status: 'published' } };
    const put = (confirm = {}) =>
      admin.send('PUT', '/v1/channels/gullible', { ...site.settings, confirm: { poll_s: 0.2, ...confirm } });
    for (const status of ['pending', 'failed']) {
      site.faults.answer('status', { body: { status } });
      expect((await put()).status).toBe(200);
    }
    site.faults.answer('status', published, { times: Infinity });
    expect((await put()).body).toMatchObject({
      status: 400,
      code: 'channel_invalid',
      detail: expect.stringMatching(/never sent.*404.*confirm.accept/),
    });

    expect((await put({ accept: 'acknowledged' })).status).toBe(200);
    const post = async () => runReaches(admin, await trigger(admin, 'gullible'));
    expect(await post()).toMatchObject({ status: 'SUCCESS', proof: 'acknowledged' });
    site.faults.answer('post', 'cut');
    expect(await post()).toMatchObject({ status: 'FAILED', may_be_live: true });
  });

  it('shows the addresses of a channel without their tokens, and keeps those through an edit', async () => {
    const site = await setUp('masked');
    const token = 'Zx81kQ0vTn5LmA7w';
    const config = { url: `${site.url}?token=${token}`, status_url: `${site.baseUrl}/status/${token}/{key}` };
    const put = (edited: object) => admin.send('PUT', '/v1/channels/masked', { ...site.settings, config: edited });
    const { config: shown, version } = (await put(config)).body;
    expect(shown).toEqual({ url: `${site.url}?token=[secret]`, status_url: `${site.baseUrl}/status/[secret]/{key}` });
    expect((await put(shown)).body.version).toBe(version);
    expect((await put({ ...shown, url: shown.url.replace('/hook', '/mine') })).body.detail).toContain('config.url');
    const operator = await system.actor('looks-on', { roles: ['operator'] });
    const { config: seen } = await operator.get('/v1/channels/masked');
    expect(seen).toEqual({ url: `${site.baseUrl}/[secret]`, status_url: `${site.baseUrl}/[secret]` });
    const kept = await operator.ok('PUT', '/v1/channels/masked', { ...site.settings, config: seen });
    expect(kept).toMatchObject({ version, config: seen });

    const body = { status: 'published', url: `https://posts.example/${token}/1` };
    site.faults.answer('status', { body }, { when: ({ path }) => !path.endsWith('0'.repeat(32)) });
    const run = await runReaches(admin, await trigger(admin, 'masked'));
    expect(run).toMatchObject({ status: 'SUCCESS', url: null });
    expect(JSON.stringify(await admin.ticket(run.task_code))).not.toContain(token);
  });

  it.each([
    [{ channels: ['absent'] }, 'channel_not_configured'],
    [{ template: '{{ dat }}' }, 'template_invalid'],
    [{ template: '{% include "/etc/hostname" %}' }, 'template_invalid'],
    [{ template: '{% for i in (1..99999999) %}x{% endfor %}' }, 'template_invalid'],
    [{ cron: '0 0 9 * * 1' }, 'dialect_ambiguous'],
    [{ owner: 'nobody' }, 'unknown_actor'],
  ])('refuses the schedule %j', async (settings, code) => {
    const body = { ...NEVER, title: 't', template: 't', channels: ['absent'], ...settings };
    expect((await admin.send('PUT', '/v1/schedules/bad', body)).body).toMatchObject({ status: 400, code });
  });
});

describe('faults', () => {
  it('D4: posts once when the next database write fails and the message comes five more times', async () => {
    const site = await setUp('d4');
    const seen: string[] = [];
    const subject = 'cs.work.dispatcher.content-ready';
    const tap = system.nats.subscribe(subject, { callback: (_error, message) => void seen.push(message.string()) });
    const held = site.faults.hold('post', 'after');
    const code = await trigger(admin, 'd4');
    await held.arrived;
    await tap.drain();
    await system.stack.servers.postgres.stop();
    await held.release();
    const redeliver = () =>
      system.nats.request(
        subject,
        seen.find((body) => body.includes(code)),
        { timeout: 30_000 },
      );
    for (let copy = 0; copy < 3; copy++) await redeliver();
    await system.service('dispatcher').kill();
    await system.stack.servers.postgres.start();
    await system.service('dispatcher').start();
    expect(await runReaches(admin, code)).toMatchObject({ status: 'SUCCESS' });

    for (let copy = 0; copy < 2; copy++) await redeliver();
    await runReaches(admin, await trigger(admin, 'd4'));
    expect(site.sends().filter(({ json }) => json!.key === site.posts[0].key)).toHaveLength(1);
  });

  it('D17: posts once when a frozen dispatcher sends late, and late proof makes it a success', async () => {
    const site = await setUp('d17', { confirm: { timeout_s: 1 } });
    const held = site.faults.hold('post', 'before');
    const code = await trigger(admin, 'd17');
    await held.arrived;
    system.service('dispatcher').signal('SIGSTOP');
    const successor = await system.replica(['dispatcher']);
    expect(await runReaches(admin, code)).toMatchObject({ status: 'FAILED', may_be_live: true });
    expect(site.posts).toEqual([]);

    system.service('dispatcher').signal('SIGCONT');
    await held.release();
    expect(await runReaches(admin, code, ['SUCCESS'])).toMatchObject({ proof: 'read_back', may_be_live: false });
    expect(site.sends()).toHaveLength(1);
    successor.disconnect();
  });

  it('S1: three schedulers fire 100 slots once each, though one freezes mid-tick', async () => {
    sites.push(await webhookChannel(admin, 's1'));
    await Promise.all(
      Array.from({ length: 100 }, (_, index) =>
        saveSchedule(admin, `s1-${index}`, { at: inSeconds(3600), channels: ['s1'] }),
      ),
    );

    // A first run has the generator cache each schedule. By chance it would ask the frozen replica, 15 s each time.
    const succeeded = (runs) => until(async () => (await admin.get('/v1/stats?channel=s1')).success >= runs);
    await Promise.all(Array.from({ length: 100 }, (_, index) => trigger(admin, `s1-${index}`)));
    await succeeded(100);

    // The tick locks all 100 schedules, and is frozen while it waits to record their slots.
    const blocker = await system.superuser.connect();
    await blocker.query('begin; lock table scheduler.slot in share mode');
    await system.sql(`update scheduler.schedule set next_due_at = date_trunc('second', now()) where id like 's1-%'`);
    await until(
      async () =>
        (await system.sql(`select from pg_locks where not granted and relation = 'scheduler.slot'::regclass`)).length >
        0,
    );
    const frozen = system.service('scheduler');
    frozen.signal('SIGSTOP');
    await blocker.query('commit');
    blocker.release();
    const others = await Promise.all([system.replica(['scheduler']), system.replica(['scheduler'])]);
    await succeeded(200);
    frozen.signal('SIGCONT');
    await Promise.all(others.map(killProcess));

    // One more run through the scheduler that was frozen shows that it has caught up.
    await runReaches(admin, await trigger(admin, 's1-0'));
    expect(await admin.get('/v1/stats?channel=s1')).toMatchObject({ triggered: 201, success: 201 });
  });

  it('S2: a slot that is due but not yet ticked survives a listing, an edit and a restart', async () => {
    const site = await setUp('s2');
    await saveSchedule(admin, 's2', { at: inSeconds(3600), template: 'old' });
    // The row comes due while it is locked, so no tick can take it before the edit does.
    const blocker = await system.superuser.connect();
    await blocker.query(
      `begin; update scheduler.schedule set next_due_at = now() - interval '1 second' where id = 's2'`,
    );
    await admin.get('/v1/schedules');
    const editing = saveSchedule(admin, 's2', { template: 'new' });
    await until(async () => (await system.sql('select from pg_locks where not granted')).length > 0);
    await blocker.query('commit');
    blocker.release();
    await editing;
    await system.service('scheduler').kill();
    await system.service('scheduler').start();
    await until(async () => (await statsOf('s2')).success === 1);
    expect(site.posts).toMatchObject([{ text: 'old' }]);
  });

  it('shows the runs of a dead scheduler as missed, and balances the books when it is back', async () => {
    // However long the confirmer takes to learn of the slot, the scheduler cannot fire it before it dies.
    const blocker = await system.superuser.connect();
    await blocker.query('begin; lock table scheduler.slot in share mode');
    await setUp('dead', {}, { at: inSeconds(4) });
    await until(async () => (await system.sql(`select from confirmer.terms where id = 'dead'`)).length > 0);
    await system.service('scheduler').kill();
    await blocker.query('commit');
    blocker.release();
    await until(async () => (await statsOf('dead')).missed === 1);
    expect(await statsOf('dead')).toMatchObject({ due: 1, triggered: 0 });
    await until(async () =>
      (await admin.get('/v1/alerts?state=firing')).items.some(({ kind }) => kind === 'run_missed'),
    );
    await system.service('scheduler').start();
    await until(async () => (await statsOf('dead')).success === 1);
    expect(await statsOf('dead')).toMatchObject({ due: 1, triggered: 1, missed: 0 });
  });
});

it('leaves a ledger that verifies, and logged no error', async () => {
  expect(await system.cli(['verify'])).toMatchObject({ code: 0 });
  expect(system.logs().filter(({ level }) => level === 'error')).toEqual([]);
});
