import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { follow, httpApi, killProcess, publishAs, startSystem, until, type System } from './support/index.ts';

let system: System;
let li, bot, other, erp, erpNats, answers: any[], events: any[];

beforeAll(async () => {
  system = await startSystem({ singleProcess: false });
  li = await system.actor('li');
  bot = await system.actor('bot', { kind: 'agent', roles: ['coordinator'] });
  other = await system.actor('other', { kind: 'agent' });
  erp = await system.actor('erp', { kind: 'system', speaks_for: ['bot', 'li'], default_acceptor: 'li' });
  erpNats = await connect({ ...brokerOptions(erp.nats_url), maxReconnectAttempts: -1, reconnectTimeWait: 100 });
  answers = await follow(system.nats, 'COUNTERSIGN_RESULTS_erp');
  events = await follow(system.nats, 'COUNTERSIGN_EVENTS');
});

afterAll(async () => {
  await erpNats?.close();
  await system?.stop();
});

const dispatch = (task_code, more = {}) => ({
  type: 'dispatch',
  task_code,
  title: '整理周报',
  executor: 'bot',
  ...more,
});
const receipt = (task_code, action, actor, more = {}) => ({
  type: 'receipt',
  task_code,
  receipt_id: action,
  action,
  actor,
  ...more,
});
const eventsOf = (code) => events.filter(({ subject }) => subject === code);
const answersOf = (code) => answers.filter(({ task_code }) => task_code === code);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Sends over NATS, and waits for the answer. */
async function ask(command) {
  const before = answersOf(command.task_code).length;
  await publishAs(erpNats, 'erp', command);
  return until(() => answersOf(command.task_code)[before]);
}

/** Once this ticket's event is out, so is every event committed before it. */
async function feedCatchesUp() {
  const code = crypto.randomUUID();
  await li.ok('POST', '/v1/tasks', dispatch(code));
  await until(() => eventsOf(code).length > 0);
}

describe('a ticket', () => {
  it('goes from dispatch to closed over HTTP, with the statuses of the contract', async () => {
    const code = '周报/2027.1 *';
    const sent = { task_code: code, title: '整理周报', executor: 'bot' };
    expect(await li.send('POST', '/v1/tasks', sent)).toMatchObject({
      status: 201,
      body: { outcome: 'created', seq: 1 },
    });
    expect(await li.send('POST', '/v1/tasks', sent)).toMatchObject({ status: 200, body: { outcome: 'exists' } });
    expect(await li.send('POST', '/v1/tasks', { ...sent, title: 'x' })).toMatchObject({
      status: 409,
      body: { differs: ['title'] },
    });

    expect((await other.act('nowhere', 'submit')).status).toBe(400);
    expect((await other.act('nowhere', 'start')).status).toBe(404);
    expect((await other.act(code, 'accept')).status).toBe(409);
    expect((await other.act(code, 'start')).status).toBe(403);
    expect((await bot.act(code, 'start', { receipt_id: 'r1' })).status).toBe(201);
    expect((await bot.act(code, 'start', { receipt_id: 'r1' })).status).toBe(200);
    expect((await bot.act(code, 'submit', { evidence_ref: 'pr/12', expected_seq: 1 })).body.code).toBe('stale_seq');
    await bot.act(code, 'submit', { evidence_ref: 'pr/12', expected_seq: 2 });
    expect((await li.get('/v1/tasks?status=submitted&owner=li&kind=&q=周报/')).items).toMatchObject([
      { task_code: code },
    ]);
    await li.act(code, 'accept');
    await li.act(code, 'close');

    const ticket = await li.ticket(code);
    expect(ticket).toMatchObject({ status: 'closed', owner_id: null });
    expect(
      ticket.events.map(({ seq, from_status, to_status, actor, evidence_ref }) => [
        seq,
        from_status,
        to_status,
        actor,
        evidence_ref,
      ]),
    ).toEqual([
      [1, null, 'dispatched', 'li', null],
      [2, 'dispatched', 'in_progress', 'bot', null],
      [3, 'in_progress', 'submitted', 'bot', 'pr/12'],
      [4, 'submitted', 'accepted', 'li', null],
      [5, 'accepted', 'closed', 'li', null],
    ]);
    await until(() => eventsOf(code).length === 5);
    expect(eventsOf(code).map(({ data }) => data)).toEqual(ticket.events);
  });

  it("goes through in one array over NATS, in the sender's trace, recording who spoke for whom", async () => {
    const traceparent = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
    await publishAs(erpNats, 'erp', [
      dispatch('N-1', { traceparent }),
      receipt('N-1', 'start', 'bot'),
      receipt('N-1', 'submit', 'other', { evidence_ref: 'e' }),
      receipt('N-1', 'submit', 'bot', { evidence_ref: 'e' }),
      receipt('N-1', 'accept', 'li'),
    ]);
    await until(() => answersOf('N-1').length === 5);
    expect(answersOf('N-1').map(({ outcome, error }) => error?.code ?? outcome)).toEqual([
      'created',
      'applied',
      'cannot_speak_for',
      'applied',
      'applied',
    ]);
    const ticket = await li.ticket('N-1');
    expect(ticket).toMatchObject({ status: 'accepted', acceptor: 'li', trace_id: '0af7651916cd43dd8448eb211c80319c' });
    expect(ticket.events.map(({ actor, via }) => [actor, via])).toEqual([
      ['erp', null],
      ['bot', 'erp'],
      ['bot', 'erp'],
      ['li', 'erp'],
    ]);
  });

  it('T2: is never accepted by whoever worked on it, on any interface', async () => {
    await li.ok('POST', '/v1/tasks', dispatch('T2'));
    await bot.act('T2', 'start');
    await bot.act('T2', 'submit', { evidence_ref: 'e' });
    async function refusedEverywhere(action, more = {}) {
      const command = () => receipt('T2', action, 'bot', { reason: 'mine', receipt_id: crypto.randomUUID(), ...more });
      expect((await bot.send('POST', '/v1/tasks/T2/receipts', command())).status).toBeGreaterThanOrEqual(403);
      expect((await bot.ok('POST', '/v1/commands', [command()]))[0].outcome).toBe('refused');
      expect((await ask(command())).outcome).toBe('refused');
    }
    await refusedEverywhere('accept');
    await refusedEverywhere('reassign', { acceptor: 'bot' });
    await refusedEverywhere('reassign', { executor: 'other', acceptor: 'bot' });
    await refusedEverywhere('close');
    await bot.act('T2', 'reassign', { executor: 'other', reason: 'busy' });
    await other.act('T2', 'start');
    await other.act('T2', 'submit', { evidence_ref: 'e' });
    await refusedEverywhere('reassign', { acceptor: 'bot' });
    await refusedEverywhere('accept');
    expect(await li.ticket('T2')).toMatchObject({ status: 'submitted', acceptor: 'li' });
  });

  it('T5: refuses an early accept again when it is redelivered after the submission and a restart', async () => {
    await ask(dispatch('T5'));
    const refusal = (await ask(receipt('T5', 'accept', 'li'))).error;
    expect(refusal.code).toBe('wrong_state');
    await ask(receipt('T5', 'start', 'bot'));
    await ask(receipt('T5', 'submit', 'bot', { evidence_ref: 'e' }));
    await system.service('task-service').stop();
    await system.service('task-service').start();
    expect((await ask(receipt('T5', 'accept', 'li'))).error).toEqual(refusal);
    expect((await ask(receipt('T5', 'start', 'bot'))).outcome).toBe('duplicate');
    expect((await li.ticket('T5')).status).toBe('submitted');
  });
});

describe('two replicas of task-service', () => {
  let replica;
  beforeAll(async () => void (replica = await system.replica(['task-service'])));
  afterAll(() => killProcess(replica));

  it('make one ticket and one event of 200 concurrent copies of a dispatch', async () => {
    const [overHttp] = await Promise.all([
      times(100, () => erp.ok('POST', '/v1/tasks', dispatch('ONCE'))),
      times(100, () => publishAs(erpNats, 'erp', dispatch('ONCE'))),
    ]);
    await until(() => answersOf('ONCE').length === 100);
    const outcomes = [...overHttp, ...answersOf('ONCE')].map(({ outcome }) => outcome);
    expect([outcomes.filter((outcome) => outcome !== 'exists'), outcomes.length]).toEqual([['created'], 200]);
    await feedCatchesUp();
    expect(eventsOf('ONCE')).toHaveLength(1);
  });

  it('give concurrent receipts gapless seq, publish them in order, and never deadlock', async () => {
    const codes = Array.from({ length: 20 }, (_, index) => `GAP-${index}`);
    // Each sender names the tickets in another order, and all of them race to create them.
    const rotated = (by) =>
      codes.map((_, index) => codes[(by % 2 ? index + by : 2 * codes.length + by - index) % codes.length]);
    const all = await times(12, async (sender) => {
      const got = await li.ok(
        'POST',
        '/v1/commands',
        rotated(sender).map((code) => dispatch(code)),
      );
      for (let round = 0; round < 5; round++) {
        const amend = (code) =>
          receipt(code, 'amend', 'li', { receipt_id: `${sender}-${round}`, title: `t${round}`, reason: 'r' });
        got.push(...(await li.ok('POST', '/v1/commands', rotated(sender + round).map(amend))));
      }
      return got;
    });

    const gapless = Array.from({ length: 61 }, (_, index) => index + 1);
    await feedCatchesUp();
    for (const code of codes) {
      const written = all.flat().filter(({ task_code, outcome }) => task_code === code && outcome !== 'exists');
      expect(written.map(({ seq }) => seq).sort((a, b) => a - b)).toEqual(gapless);
      expect(eventsOf(code).map(({ data }) => data.seq)).toEqual(gapless);
    }
    expect(await system.sql('select sum(deadlocks)::int as deadlocks from pg_stat_database')).toEqual([
      { deadlocks: 0 },
    ]);
  });
});

describe('faults', () => {
  it('loses nothing to kill -9 between the commit and the publish', async () => {
    // While the relay's lease is someone else's, commits go on and nothing is published.
    await system.sql(
      `update ledger.lease set epoch = epoch + 1, expires_at = now() + interval '1 hour' where name = 'relay'`,
    );
    await system.service('task-service').stop();
    await system.service('task-service').start();
    await publishAs(erpNats, 'erp', dispatch('KILLED'));
    await until(() => li.ticket('KILLED'));
    await system.service('task-service').kill();
    expect([...eventsOf('KILLED'), ...answersOf('KILLED')]).toEqual([]);

    await system.sql(`update ledger.lease set expires_at = now()`);
    await system.service('task-service').start();
    await until(() => eventsOf('KILLED').length > 0 && answersOf('KILLED').length > 0);
    expect(answersOf('KILLED')[0].outcome).toBe('created');
    expect(eventsOf('KILLED')).toHaveLength(1);
  });

  it('waits out a database outage, and makes no dead letter of it', async () => {
    await system.stack.servers.postgres.stop();
    await publishAs(erpNats, 'erp', dispatch('OUTAGE'));
    expect(await li.send('GET', '/v1/tasks/OUTAGE')).toMatchObject({ status: 503, body: { code: 'unavailable' } });
    expect((await httpApi(system.url).send('GET', '/readyz')).status).toBe(503);
    await system.stack.servers.postgres.start();
    expect((await until(() => answersOf('OUTAGE')[0])).outcome).toBe('created');
    expect(await system.sql('select cause from ledger.dead_letter')).toEqual([]);
  });
});

describe('bad input', () => {
  it.each([
    ['broken JSON', '{"task_code":', 400, /not JSON/],
    ['bytes that are not UTF-8', Buffer.from('7b2274223a22d6dcb1a8227d', 'hex'), 400, /UTF-8/],
    ['deep nesting', `{"title":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400, /nests deeper/],
    ['a misspelt field', dispatch('BAD', { acceptr: 'li' }), 400, /acceptr/],
    ['a NUL', dispatch('BAD', { title: 'a\0b' }), 400, /title: must not hold NUL/],
    ['a lone surrogate', dispatch('BAD\ud800'), 400, /task_code: .*surrogate/],
    ['a date with no zone', dispatch('BAD', { due_at: '2027-01-05 09:00' }), 400, /due_at: .*ISO 8601/],
    ['an unknown executor', dispatch('BAD', { executor: 'nobody' }), 400, /no actor "nobody"/],
  ])('over HTTP gets a problem document: %s', async (_name, body, status, detail) => {
    const response = await li.send('POST', '/v1/tasks', body);
    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(response.body).toMatchObject({ status, code: expect.any(String), detail: expect.stringMatching(detail) });
  });

  it('without a valid token is refused on every route of the API', async () => {
    const { paths } = await httpApi(system.url).get('/openapi.json');
    expect(Object.keys(paths)).toContain('/v1/tasks/{task_code}/receipts');
    for (const token of [undefined, 'cs_wrong']) {
      for (const [path, methods] of Object.entries<object>(paths)) {
        for (const method of Object.keys(methods)) {
          expect(
            (await httpApi(system.url, token).send(method.toUpperCase(), path.replace(/\{\w+\}/g, 'x'))).status,
            path,
          ).toBe(401);
        }
      }
    }
  });

  it('over NATS is answered, kept as a dead letter with its cause, and holds up nothing', async () => {
    const unreadable = () => answers.filter(({ task_code }) => task_code === null);
    await publishAs(erpNats, 'erp', '{oops');
    await publishAs(erpNats, 'erp', Array(1001).fill(1));
    await publishAs(erpNats, 'erp', [dispatch('GOOD-1'), dispatch('NUL', { title: '\0' }), null, dispatch('GOOD-2')]);
    await until(() => answersOf('GOOD-2').length > 0);
    expect(['GOOD-1', 'NUL', 'GOOD-2'].map((code) => answersOf(code)[0].outcome)).toEqual([
      'created',
      'refused',
      'created',
    ]);
    expect(unreadable()).toHaveLength(3);
    const letters = await system.sql('select cause from ledger.dead_letter order by id');
    expect(letters.map(({ cause }) => cause)).toEqual(
      [/not JSON/, /1001 commands/, /title: must not hold NUL/].map((cause) => expect.stringMatching(cause)),
    );
  });

  it('that only the database refuses fails alone', async () => {
    await system.sql(`alter table ledger.task add constraint poison check (task_code <> 'POISON') not valid`);
    await publishAs(erpNats, 'erp', [dispatch('BEFORE'), dispatch('POISON'), dispatch('AFTER')]);
    await until(() => answersOf('AFTER').length > 0);
    expect(['BEFORE', 'POISON', 'AFTER'].map((code) => answersOf(code)[0].error?.code)).toEqual([
      undefined,
      'internal_error',
      undefined,
    ]);
  });
});

it('leaves a ledger that verifies', async () => {
  expect(await system.cli(['verify'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Faults: 0') });
});
