import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runReaches, runsOf, saveSchedule, startSystem, trigger, until, webhookChannel } from './support/index.ts';
import type { Api, System } from './support/index.ts';

let system: System;
let lead: Awaited<ReturnType<System['actor']>>;

beforeAll(async () => {
  system = await startSystem();
  await system.replica(['task-service']);
  lead = await system.actor('lead');
  await system.actor('chief', { roles: ['coordinator'] });
});
afterAll(() => system.stop());

const agent = (id: string, ...pools: string[]) => system.actor(id, { kind: 'agent', pools });
const dispatch = (task_code: string, more: object, by: Api = lead) =>
  by.ok('POST', '/v1/tasks', { task_code, title: task_code, ...more });
const claim = (api: Api, body?: object) => api.send('POST', '/v1/tasks/claim', body);
const heartbeat = (api: Api, code: string, body?: object) => api.send('POST', `/v1/tasks/${code}/heartbeat`, body);
const codes = async (path: string, api: Api = lead) => (await api.get(path)).items.map((item: any) => item.task_code);
const reaches = (code: string, status: string) =>
  until(() => lead.ticket(code).then((ticket) => ticket.status === status && ticket));
const proof = { evidence_ref: 'https://example.com/pr/1' };
const why = { reason: 'because' };

async function handIn(executor: Api, code: string) {
  expect((await executor.act(code, 'start')).status).toBe(201);
  expect((await executor.act(code, 'submit', proof)).status).toBe(201);
}

async function noticesOf(code: string, count: number) {
  const items = await until(async () => {
    const page = await lead.get(`/v1/notices?task_code=${code}`);
    return page.items.length >= count && page.items;
  });
  return items.map(({ kind, cause, recipient }: any) => `${kind} ${cause} ${recipient}`).sort();
}

describe.concurrent('claims', () => {
  it('gives one ticket to one of 50 claims at once, two of them by the same actor', async () => {
    const bots = await Promise.all(Array.from({ length: 49 }, (_, n) => agent(`racer-${n}`, 'race')));
    await dispatch('RACE', { pool: 'race' });
    const claims = await Promise.all([...bots, bots[0]!].map((bot) => claim(bot, { pool: 'race' })));
    expect(claims.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, ...Array(49).fill(204)]);
    expect((await lead.ticket('RACE')).events.map(({ action }: any) => action)).toEqual(['dispatch', 'start']);
  });

  it('hands out each of many tickets exactly once', async () => {
    const bots = await Promise.all([1, 2, 3, 4, 5].map((n) => agent(`crowd-${n}`, 'crowd')));
    const all = Array.from({ length: 60 }, (_, n) => `CROWD-${n}`);
    await lead.ok(
      'POST',
      '/v1/commands',
      all.map((task_code) => ({ type: 'dispatch', task_code, title: 'x', pool: 'crowd' })),
    );
    const taken: string[] = [];
    await Promise.all(
      bots.map(async (bot) => {
        for (let got; (got = await claim(bot)).status === 200;) taken.push(got.body.task_code);
      }),
    );
    expect(taken.sort()).toEqual(all.sort());
  });

  it('takes own tickets first, then pools by priority and age, and never one that the claimer must accept', async () => {
    const bot = await agent('picky', 'p1', 'p2');
    await dispatch('P-old', { pool: 'p1' });
    await dispatch('P-young', { pool: 'p2' });
    await dispatch('P-urgent', { pool: 'p2', priority: 5 });
    await dispatch('P-judged', { pool: 'p1', priority: 9, acceptor: 'picky' });
    await dispatch('P-own', { executor: 'picky', priority: -1 });
    expect(await codes('/v1/inbox?pooled=true', bot)).toEqual(['P-urgent', 'P-old', 'P-young']);
    const order = [];
    for (let got; (got = await claim(bot)).status === 200;) order.push(got.body.task_code);
    expect(order).toEqual(['P-own', 'P-urgent', 'P-old', 'P-young']);
    expect((await claim(bot, { pool: 'race' })).body).toMatchObject({ status: 403, code: 'not_in_pool' });
  });

  it('answers a repeated key with the same ticket, until that claim ends', async () => {
    const bot = await agent('keyed', 'keys');
    for (const code of ['K-1', 'K-2']) await dispatch(code, { pool: 'keys' });
    const claims = await Promise.all([1, 2, 3, 4].map(() => claim(bot, { key: 'k' })));
    for (const { body } of claims) {
      expect(body).toMatchObject({ task_code: 'K-1', seq: 2, next_moves: ['block', 'submit', 'release'] });
    }
    await bot.act('K-1', 'release');
    expect((await claim(bot, { key: 'k' })).body).toMatchObject({ status: 409, code: 'claim_ended' });
  });

  it('waits for work, but not on behalf of a caller that has hung up', async () => {
    const [gone, patient] = await Promise.all([agent('gone', 'later'), agent('patient', 'later')]);
    const abandoned = fetch(`${system.url}/v1/tasks/claim`, {
      method: 'POST',
      headers: { authorization: `Bearer ${gone.token}` },
      body: '{"wait_s":30}',
      signal: AbortSignal.timeout(500),
    });
    await expect(abandoned).rejects.toThrow(/timeout/);
    expect((await claim(patient, { wait_s: 0.5 })).status).toBe(204);
    await dispatch('LATER-1', { pool: 'later' });
    await dispatch('LATER-2', { executor: 'gone' });
    expect((await claim(patient)).body.task_code).toBe('LATER-1');
    const waiting = claim(patient, { wait_s: 30 });
    await dispatch('LATER-3', { pool: 'later' });
    expect((await waiting).body.task_code).toBe('LATER-3');
    expect((await lead.ticket('LATER-2')).status).toBe('dispatched');
  });
});

describe.concurrent('leases', () => {
  it('records a lapse as an event, and tells the late holder why it is refused', async () => {
    const [a, b] = await Promise.all([agent('frozen', 'ice'), agent('warm', 'ice')]);
    await dispatch('ICE', { pool: 'ice' });
    const { seq } = (await claim(a, { lease_s: 1 })).body;
    const taken = (await claim(b, { wait_s: 30 })).body;
    expect(taken.events[2]).toMatchObject({
      action: 'release',
      actor: 'ledger',
      reason: expect.stringContaining('frozen'),
    });
    const detail = expect.stringContaining('Your lease ended');
    expect((await a.act('ICE', 'submit', { ...proof, expected_seq: seq })).body).toMatchObject({
      code: 'stale_seq',
      detail,
    });
    expect((await a.act('ICE', 'submit', proof)).body).toMatchObject({ code: 'not_your_move', detail });
    expect((await heartbeat(a, 'ICE')).body).toMatchObject({ code: 'not_your_move', detail });
    expect((await b.act('ICE', 'submit', proof)).status).toBe(201);
    expect((await lead.ticket('ICE')).lease_expires_at).toBeNull();
  });

  it('keeps an extended lease through an amendment, and fences an earlier claim by the same actor', async () => {
    const bot = await agent('beating');
    await dispatch('BEAT', { executor: 'beating' });
    const first = (await claim(bot, { lease_s: 100 })).body;
    const { lease_expires_at } = (await heartbeat(bot, 'BEAT', { lease_s: 5000 })).body;
    expect(Date.parse(lease_expires_at)).toBeGreaterThan(Date.parse(first.lease_expires_at));
    await lead.act('BEAT', 'amend', { ...why, title: 'new' });
    expect(await lead.ticket('BEAT')).toMatchObject({ lease_expires_at });
    expect((await heartbeat(bot, 'BEAT', { expected_seq: first.seq, lease_s: 1 })).body).toMatchObject({ seq: 3 });
    expect((await claim(bot, { wait_s: 30 })).body.seq).toBe(5);
    expect((await heartbeat(bot, 'BEAT', { expected_seq: first.seq })).body.code).toBe('stale_seq');
  });
});

describe.concurrent('the cap on rounds', () => {
  it('blocks for a person when two agents return and resubmit without end', async () => {
    const [maker, critic] = await Promise.all([agent('maker'), agent('critic')]);
    await dispatch('LOOP', { executor: 'maker' }, critic);
    for (let round = 0; round < 5; round++) {
      await handIn(maker, 'LOOP');
      await critic.act('LOOP', 'return', why);
    }
    const ticket = await critic.ticket('LOOP');
    expect(ticket).toMatchObject({ status: 'blocked', next_moves: ['cancel', 'amend'] });
    expect(ticket.events.at(-1)).toMatchObject({ actor: 'ledger', from_status: 'returned' });
    expect((await critic.act('LOOP', 'dispatch')).status).toBe(403);
    expect(await noticesOf('LOOP', 1)).toEqual(['escalation rounds chief']);
    expect((await system.admin.act('LOOP', 'dispatch')).status).toBe(201);
    await handIn(maker, 'LOOP');
    await critic.act('LOOP', 'return', why);
    expect((await lead.ticket('LOOP')).status).toBe('returned');
  });

  it('counts lapsed leases, so a ticket that kills its workers stops going round', async () => {
    const bot = await agent('doomed');
    await dispatch('POISON', { executor: 'doomed', max_rounds: 1 });
    await claim(bot, { lease_s: 1 });
    expect(await reaches('POISON', 'blocked')).toMatchObject({ owner_id: 'lead' });
  });
});

describe.concurrent('blocked_by', () => {
  it('holds a ticket back until its blockers are accepted', async () => {
    const bot = await agent('chain');
    await dispatch('C-1', { executor: 'chain' });
    await dispatch('C-2', { executor: 'chain', blocked_by: ['C-1'], priority: 9 });
    expect(await bot.ticket('C-2')).toMatchObject({ waiting_on: ['C-1'], next_moves: ['block'] });
    expect(await codes('/v1/inbox', bot)).toEqual(['C-1']);
    expect(await codes('/v1/tasks?blocked_by=C-1')).toEqual(['C-2']);
    await handIn(bot, 'C-1');
    expect((await bot.act('C-2', 'start')).body.code).toBe('waiting_on_others');
    expect((await claim(bot)).status).toBe(204);
    await lead.act('C-1', 'accept');
    expect((await claim(bot)).body).toMatchObject({ task_code: 'C-2', waiting_on: [] });
  });

  it('refuses unknown blockers and cycles, even when two amendments race', async () => {
    const draft = (task_code: string, ...blocked_by: string[]) => ({
      type: 'dispatch',
      task_code,
      title: 'x',
      draft: true,
      blocked_by,
    });
    const answers = await lead.ok('POST', '/v1/commands', [
      draft('Y-1'),
      draft('Y-2', 'Y-1'),
      draft('Y-3', 'Y-2'),
      draft('Y-4', 'Y-4'),
      draft('Y-5', 'nil'),
    ]);
    expect(answers.map((answer: any) => answer.error?.code)).toEqual([
      undefined,
      undefined,
      undefined,
      'dependency_cycle',
      'unknown_blocker',
    ]);
    expect((await lead.act('Y-1', 'amend', { ...why, blocked_by: ['Y-3'] })).body.code).toBe('dependency_cycle');
    for (let n = 0; n < 10; n++) {
      const pair = [`YA-${n}`, `YB-${n}`];
      await lead.ok(
        'POST',
        '/v1/commands',
        pair.map((code) => draft(code)),
      );
      const both = await Promise.all(
        pair.map((code, at) => lead.act(code, 'amend', { ...why, blocked_by: [pair[1 - at]] })),
      );
      expect(both.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409]);
    }
  });

  it('hands a ticket back when its blocker is cancelled', async () => {
    await dispatch('S-1', { pool: 'nobody' });
    await dispatch('S-2', { pool: 'nobody', blocked_by: ['S-1'] });
    await lead.act('S-1', 'cancel', why);
    expect((await reaches('S-2', 'blocked')).events.at(-1).reason).toContain('was cancelled');
  });
});

describe.concurrent('deadlines', () => {
  it('reminds whoever has the move, then escalates, each once', async () => {
    const bot = await agent('slow');
    await dispatch('SLOW', { executor: 'slow', deadlines: { dispatched_s: 1, submitted_s: 1 } });
    expect(await noticesOf('SLOW', 2)).toEqual(['escalation deadline lead', 'reminder deadline slow']);
    await lead.act('SLOW', 'amend', { ...why, title: 'still slow' });
    expect(await codes('/v1/tasks?overdue=true&executor=slow')).toEqual(['SLOW']);
    await handIn(bot, 'SLOW');
    expect(await noticesOf('SLOW', 4)).toEqual([
      'escalation deadline chief',
      'escalation deadline lead',
      'reminder deadline lead',
      'reminder deadline slow',
    ]);
    await lead.act('SLOW', 'accept');
    expect(await codes('/v1/tasks?overdue=true&executor=slow')).toEqual([]);
  });

  it("tells a pool's members of a due time, through the gateway's topic too", async () => {
    await agent('member', 'due');
    const sent: any[] = [];
    system.nats.subscribe('cs.work.gateway.notices', {
      callback: (_error, message) => void sent.push(...message.json<any[]>()),
    });
    await system.nats.flush();
    await dispatch('DUE', { pool: 'due', due_at: '2020-01-01T00:00:00Z' });
    expect(await noticesOf('DUE', 1)).toEqual(['reminder due member']);
    expect(await until(() => sent.find(({ task_code }) => task_code === 'DUE'))).toMatchObject({ recipient: 'member' });
  });
});

describe.concurrent('finding tickets', () => {
  it('searches Chinese, in either width and case, and takes wildcards literally', async () => {
    await dispatch('Q-1', { draft: true, title: '整理第三季度周报（ＡＰＩ）', labels: ['运营'] });
    await dispatch('Q-2', { draft: true, title: 'Été 100% a.b', description: '周报模板' });
    const found = (q: string) => codes(`/v1/tasks?q=${encodeURIComponent(q)}`);
    expect(await found('周报')).toEqual(['Q-2', 'Q-1']);
    expect(await found('周报　整理')).toEqual(['Q-1']);
    expect(await found('(api)')).toEqual(['Q-1']);
    expect(await found('éTÉ １００％')).toEqual(['Q-2']);
    for (const q of ['周_', '周.', '周报%模', '[\\', '😀']) expect(await found(q)).toEqual([]);
    expect(await codes(`/v1/tasks?open=true&label=${encodeURIComponent('运营')}`)).toEqual(['Q-1']);
  });

  it('pages an inbox by priority and then age', async () => {
    const bot = await agent('busy');
    for (const [n, priority] of [0, 2, 0, 2, -1].entries()) await dispatch(`I-${n}`, { executor: 'busy', priority });
    const seen = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await bot.get(`/v1/inbox?limit=2&cursor=${cursor}`);
      seen.push(...page.items.map(({ task_code }: any) => task_code));
      cursor = page.next_cursor;
    }
    expect(seen).toEqual(['I-1', 'I-3', 'I-0', 'I-2', 'I-4']);
  });

  it("scores each executor on its own work, not on a predecessor's", async () => {
    const [first, second, judge] = await Promise.all([agent('first'), agent('second'), system.actor('judge')]);
    for (const code of ['SC-1', 'SC-2']) {
      await dispatch(code, { executor: 'first' }, judge);
      await handIn(first, code);
    }
    await judge.act('SC-1', 'accept');
    await judge.act('SC-2', 'return', why);
    await first.act('SC-2', 'block', why);
    await judge.act('SC-2', 'reassign', { ...why, executor: 'second' });
    await handIn(second, 'SC-2');
    await judge.act('SC-2', 'accept');
    const card = async (id: string) => (await lead.get(`/v1/scorecards?actor=${id}`)).items[0];
    const times = (await judge.ticket('SC-2')).events.map(({ created_at }: any) => Date.parse(created_at) / 1000);
    expect(await card('first')).toMatchObject({
      submitted: 2,
      accepted: 1,
      first_pass_rate: 0.5,
      rework: 1,
      blocked_s: expect.closeTo(times[5] - times[4], 3),
    });
    expect(await card('second')).toMatchObject({
      first_pass: 1,
      first_pass_rate: 1,
      rework: 0,
      blocked_s: 0,
      waiting_s: expect.closeTo(times[8] - times[7], 3),
    });
    expect(await card('judge')).toMatchObject({ verdicts: 3, first_pass_rate: null });
  });

  it('scores a ticket that has changed hands 20,000 times', async () => {
    const [, even] = await Promise.all([agent('odd'), agent('even')]);
    await dispatch('SC-long', { executor: 'even' });
    const reassign = { type: 'receipt', task_code: 'SC-long', action: 'reassign', ...why };
    for (let round = 0; round < 20; round++) {
      const commands = Array.from({ length: 1000 }, (_, n) => ({
        ...reassign,
        receipt_id: `${round}-${n}`,
        executor: n % 2 ? 'even' : 'odd',
      }));
      await lead.ok('POST', '/v1/commands', commands);
    }
    await handIn(even, 'SC-long');
    expect((await lead.get('/v1/scorecards?actor=even')).items).toMatchObject([{ submitted: 1 }]);
  });
});

describe('the policy', () => {
  it('gives new tickets its deadlines, and closes accepted ones by age', async () => {
    const bot = await agent('old');
    await dispatch('AGED', { executor: 'old' });
    await handIn(bot, 'AGED');
    await lead.act('AGED', 'accept');
    const policy = { close_after_s: 1, deadlines: { submitted_s: 600 } };
    expect((await lead.send('PUT', '/v1/policy', policy)).status).toBe(403);
    await system.admin.ok('PUT', '/v1/policy', policy);
    expect((await reaches('AGED', 'closed')).events.at(-1).actor).toBe('ledger');
    expect((await dispatch('AGED', { executor: 'old' })).outcome).toBe('exists');
    const fresh = await until(
      async () => (await lead.ticket((await dispatch(crypto.randomUUID(), { draft: true })).task_code)).deadlines,
    );
    expect(fresh).toEqual(policy.deadlines);
  });

  it('keeps a proven run out of lists, and a success once it is closed by age', async () => {
    const site = await webhookChannel(system.admin, 'blog');
    await saveSchedule(system.admin, 'blog');
    const code = await trigger(system.admin, 'blog');
    await runReaches(system.admin, code);
    await reaches(code, 'closed');
    await site.close();
    expect(await runsOf(system.admin, 'blog')).toMatchObject([{ status: 'SUCCESS', proof: 'read_back' }]);
    expect(await codes('/v1/tasks?q=run:blog')).toEqual([]);
    expect(await codes('/v1/tasks?q=run:blog&kind=run')).toEqual([code]);
  });

  it('leaves a ledger that verifies, and no error in the log', async () => {
    expect(await system.cli(['verify'])).toMatchObject({ code: 0 });
    expect(system.logs().filter(({ level }) => level === 'error' || level >= 50)).toEqual([]);
  });
});
