// The primitives and the ledger's cache, driven from this process so that each race happens in a known order.
import { once } from 'node:events';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { pingOf, serviceCaller } from '@countersign/contracts';
import { createPool, rowset } from '@countersign/database';
import { addJobs, call, runJobs, serve, startService, transact, type RunningService } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { Directory } from '../services/task-service/src/actors/directory.ts';
import { Policy } from '../services/task-service/src/flow/policy.ts';
import { taskService } from '../services/task-service/src/index.ts';
import { Intake } from '../services/task-service/src/intake/intake.ts';
import { Parking } from '../services/task-service/src/intake/parking.ts';
import { Ledger } from '../services/task-service/src/ledger/ledger.ts';
import { follow, startSystem, until, type System } from './support/index.ts';

let system: System;
let running: RunningService<any>;

beforeAll(async () => {
  system = await startSystem();
  await system.actor('li');
  await system.actor('bot', { kind: 'agent' });
  const { serviceDatabaseUrl: databaseUrl, natsUrl } = system.stack.servers;
  running = await startService({ ...taskService, start() {} }, { databaseUrl, natsUrl });
});

afterAll(async () => {
  await running?.stop();
  await system?.stop();
});

const dispatch = (task_code) => ({ type: 'dispatch', task_code, title: '周报', actor: 'li', executor: 'bot' });
const receipt = (task_code, action, actor = 'bot') => {
  return { type: 'receipt', task_code, action, actor, receipt_id: action, reason: 'why', evidence_ref: 'proof' };
};

/** A replica's ledger, with a cache of its own. */
function replica() {
  const { service } = running;
  const ledger = new Ledger(service, new Directory(service), new Policy(service));
  return (...commands) => ledger.apply(commands.map((value) => ({ value, sender: serviceCaller('gateway') })));
}

describe('a replica whose cached ticket another has started', () => {
  it.each([
    ['a repeat of that start', (code) => receipt(code, 'start'), { outcome: 'duplicate', seq: 2 }],
    ['a move that only the new state allows', (code) => receipt(code, 'submit'), { outcome: 'applied', seq: 3 }],
    ['a move that both states allow', (code) => receipt(code, 'cancel', 'li'), { outcome: 'applied', seq: 3 }],
    ['a repeat of the dispatch', dispatch, { outcome: 'exists', status: 'in_progress' }],
  ])('answers %s by the ticket as it is', async (code, commandFor, expected) => {
    const [behind, other] = [replica(), replica()];
    await behind(dispatch(code));
    await other(receipt(code, 'start'));
    expect(await behind(commandFor(code))).toMatchObject([expected]);
    expect((await system.admin.get(`/v1/refusals?task_code=${encodeURIComponent(code)}`)).items).toEqual([]);
  });

  it("keeps to the other's refusal, which made no event", async () => {
    const [behind, other] = [replica(), replica()];
    await behind(dispatch('REFUSED'));
    await other(receipt('REFUSED', 'submit'));
    const [started, submitted] = await behind(receipt('REFUSED', 'start'), receipt('REFUSED', 'submit'));
    expect([started!.outcome, submitted!.error?.code]).toEqual(['applied', 'wrong_state']);
  });
});

it('answers or parks each command of a message that is both out of order and decided on a stale ticket', async () => {
  const { service } = running;
  await system.actor('erp', { kind: 'system', speaks_for: ['li', 'bot'] });
  const answers: any[] = await follow(system.nats, 'COUNTERSIGN_RESULTS_erp');
  const directory = new Directory(service);
  const ledger = new Ledger(service, directory, new Policy(service));
  const intake = new Intake({ service, directory, ledger }, await Parking.load(service.sql, 'kafka'), () => {});
  const take = (...commands) =>
    intake.take([{ broker: 'nats', source: 'erp', body: Buffer.from(JSON.stringify(commands)) }]);
  await take(dispatch('Y'));
  await replica()(receipt('Y', 'start'));
  await take(
    receipt('X', 'start'),
    dispatch('X'),
    receipt('X', 'submit'),
    receipt('Y', 'start'),
    receipt('Z', 'start'),
  );

  await until(() => answers.length >= 3);
  expect(answers.map(({ task_code, outcome }) => `${task_code} ${outcome}`)).toEqual([
    'Y created',
    'X created',
    'Y duplicate',
  ]);
  const parked = await system.sql('select task_code from ledger.parked order by id');
  expect(parked.map(({ task_code }) => task_code)).toEqual(['X', 'X', 'Z']);
});

it('gives way instead of deadlocking when it writes cached tickets out of order', async () => {
  const send = replica();
  await send(dispatch('LOCK-A'), dispatch('LOCK-B'));
  const rival = await system.superuser.connect();
  const lock = (code) => rival.query('select from ledger.task where task_code = $1 for no key update', [code]);
  await rival.query('begin');
  await lock('LOCK-A');
  // The filler puts the two tickets into two statements, B's first.
  const filler = Array.from({ length: 499 }, (_, index) => dispatch(`FILL-${index}`));
  const answering = send(receipt('LOCK-B', 'start'), ...filler, receipt('LOCK-A', 'start'));
  await until(async () => (await system.sql('select from pg_locks where not granted'))[0]);
  await lock('LOCK-B');
  await rival.query('commit');
  rival.release();
  expect((await answering).filter(({ outcome }) => outcome === 'applied')).toHaveLength(2);
  expect(await system.cli(['verify'])).toMatchObject({ code: 0 });
});

it('keeps its pool whole when a connection dies while it is set up', async () => {
  const deaths = [1, 2, 3];
  const pool = createPool({ connectionString: system.database_url, max: 1 }, running.service.log, (client) =>
    client.query(deaths.pop() ? 'select pg_terminate_backend(pg_backend_pid())' : 'select'),
  );
  while (deaths.length > 0) await expect(pool.query('select')).rejects.toThrow('terminating connection');
  expect((await pool.query('select 1 as one')).rows).toEqual([{ one: 1 }]);
  await pool.end();
});

it('starts a service again when the database fails in the middle of its start', async () => {
  const { serviceDatabaseUrl: databaseUrl, natsUrl } = system.stack.servers;
  const steps: string[] = [];
  async function start(service) {
    service.onStop(async () => void steps.push('undone'));
    if (steps.length === 0) await sql`select pg_terminate_backend(pg_backend_pid())`.execute(service.sql);
    steps.push('started');
  }
  const probe = await startService(
    { name: 'probe' as any, schema: 'probe', migrations: {}, start },
    { databaseUrl, natsUrl },
  );
  expect(steps).toEqual(['undone', 'started']);
  await probe.stop();
});

it('tells an operation of a hang-up that came before the request was taken up', async () => {
  const { service } = running;
  const waiting = { ...pingOf('task-service'), name: 'probe.wait', timeoutMs: 30_000 };
  serve(service, waiting, (_input, { hungUp }) => once(hungUp!, 'abort').then(() => null));
  const line = new AbortController();
  const answer = call(service, waiting, null, { hungUp: line.signal });
  line.abort();
  expect(await answer).toBeNull();
});

describe('a transaction', () => {
  it('is rolled back by a statement that it did not wait for, and reports that one', async () => {
    const failing = transact(running.service, async ({ db, enqueue }) => {
      enqueue(sql`insert into lease values ('enqueued', 1, now())`);
      enqueue(sql`select 1 / 0`);
      await sql`select 1`.execute(db);
    });
    await expect(failing).rejects.toThrow('division by zero');
    const doubting = transact(running.service, async ({ enqueue }) => {
      enqueue(sql`insert into lease values ('enqueued', 1, now())`, () => {
        throw new Error('Not as expected');
      });
    });
    await expect(doubting).rejects.toThrow('Not as expected');
    expect(await system.sql(`select from ledger.lease where name = 'enqueued'`)).toEqual([]);
  });

  it('gets back from a row set the values that it put in', async () => {
    const texts = ['', 'NULL', null, '{"a",b}\\\n\t', '早报 🙂'];
    const rows = texts.map((text, n) => ({ text, n, json: text && { text }, at: new Date(n * 1001), odd: n % 2 > 0 }));
    const given = rowset('given', rows, {
      text: ['text', ({ text }) => text],
      n: ['bigint', ({ n }) => n],
      json: ['jsonb', ({ json }) => json],
      at: ['timestamptz', ({ at }) => at],
      odd: ['boolean', ({ odd }) => odd],
    });
    expect((await sql`select * from ${given}`.execute(running.service.sql)).rows).toEqual(rows);
  });
});

it("runs each job once and within its lane's limit, though many commits claim the same room", async () => {
  const { service } = running;
  const kind = { name: 'crowd' };
  const [done, busy]: [string[], number[]] = [[], [0]];
  runJobs(service, kind, {
    concurrency: 3,
    concurrencyPerLane: 2,
    async work({ key }) {
      busy.push(busy.at(-1)! + 1);
      await sql`select pg_sleep(0.01)`.execute(service.sql);
      busy.push(busy.at(-1)! - 1);
      return { kind: 'done', result: key };
    },
    finish: async (_unit, keys) => void done.push(...keys),
  });
  const add = (key) =>
    transact(service, (unit) => addJobs(unit, kind, [{ key, payload: { traceparent: newTraceparent() } }]));
  await add('first');
  await until(() => done.length === 1);
  const keys = Array.from({ length: 30 }, (_, index) => `job-${index}`);
  await Promise.all(keys.map(add));
  await until(() => done.length > keys.length);
  expect([done.slice(1).sort(), Math.max(...busy)]).toEqual([keys.sort(), 2]);
});
