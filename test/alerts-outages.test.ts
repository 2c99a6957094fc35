import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runsSettled, SERVICE_NAMES, WORK_STREAM } from '@countersign/contracts';
import { alertIn, alertRoute, runReaches, runsOf, saveSchedule, startSystem } from './support/index.ts';
import { trigger, until, webhookChannel, type Api, type System } from './support/index.ts';

const PULSE = { cron: '*/2 * * * * ?', dialect: 'quartz' };
let system: System;
let api: Api;
let robot: Awaited<ReturnType<typeof alertRoute>>;
let site: Awaited<ReturnType<typeof webhookChannel>>;

beforeAll(async () => {
  system = await startSystem({ singleProcess: false });
  api = system.admin;
  await api.ok('PUT', '/v1/alert-rules', { silent_after_s: 2 });
  robot = await alertRoute(api, 'on-call');
  site = await webhookChannel(api, 'pulse');
  await saveSchedule(api, 'hasty', { channels: ['pulse'], late_s: 1 });
  await saveSchedule(api, 'pulse', PULSE);
});

afterAll(async () => {
  await system?.stop();
  await Promise.all([robot?.close(), site?.close()]);
});

const heard = (words: string) =>
  until(() =>
    robot.posts.some(({ text }) => text.split('\n\n').some((block) => /Firing/.test(block) && block.includes(words))),
  );
const allAnswer = () =>
  until(async () => (await api.get('/v1/alerts?state=firing&kind=service_silent')).items.length === 0);

it.each(SERVICE_NAMES)('tells the operator when %s stops while posts are due', async (name) => {
  await system.service(name).stop();
  await heard(`The ${name} service is not answering`);
  if (name === 'scheduler') await heard('never appeared');
  if (name === 'generator') {
    const code = await trigger(api, 'hasty');
    await heard('It waits for the generator service');
    expect(await api.get(`/v1/runs/${code}/explain`)).toMatchObject({
      overdue: true,
      advice: [expect.stringContaining('Restart the generator')],
    });
  }
  await system.service(name).start();
  await allAnswer();
});

it('tells the operator when NATS stops', async () => {
  await system.stack.servers.nats.stop();
  await heard('NATS is not answering');
  await system.stack.servers.nats.start();
  await allAnswer();
});

it('tells the operator when PostgreSQL stops, and records that afterwards', async () => {
  await system.stack.servers.postgres.stop();
  await heard('PostgreSQL is not answering');
  await system.stack.servers.postgres.start();
  await alertIn(api, 'resolved', { kind: 'service_silent' }, ({ summary }) => summary.includes('PostgreSQL'));
  await allAnswer();
});

it('balances the books afterwards, with every post out once', async () => {
  await api.ok('DELETE', '/v1/schedules/pulse');
  // The last slot may still be on its way to the ledger, and so be neither in flight nor missed.
  const { items: slots } = await api.get('/v1/schedules/pulse/slots?limit=1000');
  const stats = await until(async () => {
    const now = await api.get('/v1/stats?schedule=pulse');
    return now.triggered >= slots.length && now.in_flight + now.missed === 0 && now;
  });
  const times = (await runsOf(api, 'pulse')).map(({ due_at }) => Date.parse(due_at));
  const due = (Math.max(...times) - Math.min(...times)) / 2000 + 1;
  expect(stats).toMatchObject({ due, success: due, effective_rate: 1 });
  expect(site.sends()).toHaveLength(due);
  for (const kind of ['run_missed', 'run_overdue']) {
    await until(async () => (await api.get(`/v1/alerts?state=firing&kind=${kind}`)).items.length === 0);
  }
});

it('alerts on a failed run whose message the broker lost', async () => {
  await saveSchedule(api, 'lost', { channels: ['pulse'] });
  await system.service('confirmer').stop();
  site.faults.answer('send', { status: 403 });
  const { task_code } = await runReaches(api, await trigger(api, 'lost'));
  const { streams } = await jetstreamManager(system.nats);
  await until(async () => (await streams.purge(WORK_STREAM, { filter: runsSettled.subject })).purged);
  await system.service('confirmer').start();
  await alertIn(api, 'firing', { kind: 'run_failed', task_code, count: 1 });
  await heard(task_code);
});
