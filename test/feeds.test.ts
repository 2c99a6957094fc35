import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { deadLettersOf } from '@countersign/contracts';
import { addJobs, brokerOptions, call, runJobs, startService, transact } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { follow, publishAs, startSystem, until, type System } from './support/index.ts';

let system: System;
let li: Awaited<ReturnType<System['actor']>>;
let bot: typeof li;
const sources: Record<string, { nats: NatsConnection; answers: any[] }> = {};
const PARK_S = 8;

beforeAll(async () => {
  system = await startSystem({ env: { COUNTERSIGN_PARK_S: String(PARK_S) } });
  li = await system.actor('li');
  bot = await system.actor('bot', { kind: 'agent' });
  for (const id of ['crm', 'erp']) {
    const { nats_url } = await system.actor(id, { kind: 'system', speaks_for: ['bot'], default_acceptor: 'li' });
    const nats = await until(() => connect(brokerOptions(nats_url)));
    sources[id] = { nats, answers: await follow(nats, `COUNTERSIGN_RESULTS_${id}`) };
  }
});
afterAll(async () => {
  await Promise.all(Object.values(sources).map(({ nats }) => nats.close()));
  await system?.stop();
});
const send = (source: string, body: unknown) => publishAs(sources[source]!.nats, source, body);
const answersOf = (source: string, code: string) =>
  sources[source]!.answers.filter(({ task_code }) => task_code === code);
const outcomesOf = (source: string, code: string) =>
  answersOf(source, code).map(({ outcome, error }) => error?.code ?? outcome);
const receipt = (task_code: string, action: string) => ({
  type: 'receipt',
  task_code,
  action,
  receipt_id: action,
  actor: 'bot',
  ...(action === 'submit' ? { evidence_ref: 'https://example.com/1' } : {}),
});
const letters = async (query = '') => (await system.admin.get(`/v1/dead-letters?${query}`)).items as any[];
const letterWith = (text: string) => until(async () => (await letters()).find(({ body }) => body.includes(text)));

const dispatch = (task_code: string, more = {}) => ({
  type: 'dispatch',
  task_code,
  title: '整理周报',
  executor: 'bot',
  ...more,
});
const open = (code: string) => li.ok('POST', '/v1/tasks', dispatch(code));
const now = async () => (await li.get('/v1/events?cursor=now')).next_cursor as string;
const labels = (events: any[]) => events.map(({ data }) => `${data.task_code} ${data.seq}`);

async function readOn(cursor: string, query = '') {
  const items: any[] = [];
  for (let more = true; more;) {
    const page = await li.get(`/v1/events?cursor=${cursor}&${query}`);
    items.push(...page.items);
    [cursor, more] = [page.next_cursor, page.more];
  }
  return { items, cursor };
}

async function listen(query: string, headers = {}, token = li.token) {
  const stop = new AbortController();
  const response = await fetch(`${system.url}/v1/events/stream?${query}`, {
    headers: { authorization: `Bearer ${token}`, ...headers },
    signal: stop.signal,
  });
  let text = '';
  const ended = (async () => {
    for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) text += piece;
  })().catch((error: Error) => error);
  const events = () => [...text.matchAll(/^id: \d+\ndata: (.*)\n\n/gm)].map((match) => JSON.parse(match[1]!));
  return { response, events, ended, text: () => text, close: () => stop.abort() };
}

describe('the cursor feed', () => {
  it('gives an event that commits late a later place, and holds nothing back meanwhile', async () => {
    // Holds the commit of one ticket, after all its writes, for as long as this test keeps a lock.
    await system.sql(`
      create function public.stall() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(7, 7); return null; end $$;
      create constraint trigger stall after insert on ledger.task initially deferred
        for each row when (new.task_code = 'LATE') execute function public.stall()`);
    const holder = await system.superuser.connect();
    await holder.query('select pg_advisory_lock(7, 7)');
    const start = await now();
    await send('crm', dispatch('LATE'));
    await until(
      async () =>
        (await system.sql(`select from pg_locks where locktype = 'advisory' and classid = 7 and not granted`))[0],
    );

    await open('EARLY');
    const first = await readOn(start);
    expect(labels(first.items)).toEqual(['EARLY 1']);
    await holder.query('select pg_advisory_unlock(7, 7)');
    holder.release();
    expect(labels((await li.get(`/v1/events?cursor=${first.cursor}&wait_s=15`)).items)).toEqual(['LATE 1']);
  });

  it("pages through every event once, each ticket's in order, while others write", async () => {
    const start = await now();
    const codes = Array.from({ length: 300 }, (_, index) => `P-${index}`);
    const writing = (async () => {
      await li.ok(
        'POST',
        '/v1/commands',
        codes.map((code) => dispatch(code)),
      );
      await Promise.all(
        codes.slice(0, 60).map(async (code) => {
          await bot.act(code, 'start');
          await bot.act(code, 'submit', { evidence_ref: 'https://example.com/1' });
        }),
      );
    })();
    const seen: any[] = [];
    for (let cursor = start; seen.length < 420;) {
      const page = await li.get(`/v1/events?cursor=${cursor}&limit=37&wait_s=5`);
      seen.push(...page.items);
      cursor = page.next_cursor;
    }
    await writing;
    expect(seen.map(({ cursor }) => Number(cursor) - Number(start))).toEqual(seen.map((_, index) => index + 1));
    for (const code of codes.slice(0, 60)) {
      expect(seen.filter(({ subject }) => subject === code).map(({ data }) => data.seq)).toEqual([1, 2, 3]);
    }
    expect(seen.filter(({ subject }) => subject === 'P-0').map(({ data }) => data)).toEqual(
      (await li.ticket('P-0')).events,
    );
    expect((await readOn(start, 'actions=start,submit&limit=50')).items).toHaveLength(120);
    expect(labels((await readOn(start, 'task_code=P-299')).items)).toEqual(['P-299 1']);
    expect((await readOn(start, 'kind=run')).items).toEqual([]);
  });

  it('refuses a cursor that it never gave', async () => {
    expect((await li.send('GET', '/v1/events?cursor=999999999')).body).toMatchObject({
      status: 410,
      code: 'cursor_unknown',
    });
    expect((await li.send('GET', '/v1/events?cursor=yesterday')).status).toBe(400);
  });
});

describe('server-sent events', () => {
  it('starts now, and resumes after Last-Event-ID', async () => {
    await open('S-0');
    const stream = await listen('');
    expect(stream.response.headers.get('content-type')).toContain('text/event-stream');
    await open('S-1');
    const [first] = await until(() => stream.events()[0] && stream.events());
    stream.close();
    expect(first.subject).toBe('S-1');

    await open('S-2');
    const resumed = await listen('cursor=0', { 'last-event-id': first.cursor });
    await bot.act('S-2', 'start');
    await until(() => resumed.events().length >= 2);
    resumed.close();
    expect(labels(resumed.events())).toEqual(['S-2 1', 'S-2 2']);
  });

  it('needs a token, and ends when the token does', async () => {
    expect((await listen('', {}, 'wrong')).response.status).toBe(401);
    expect((await listen('actions=nothing')).response.status).toBe(400);
    const leaver = await system.actor('leaver');
    const stream = await listen('', {}, leaver.token);
    await system.sql(`delete from ledger.token where actor_id = 'leaver'`);
    await until(async () => (await leaver.send('GET', '/v1/me')).status === 401);
    await open('S-3');
    await stream.ended;
    expect(stream.text()).toMatch(/event: problem\ndata: .*unauthenticated/);
  });
});

describe.concurrent('webhooks', () => {
  /** Checks signatures as any Standard Webhooks library would. `answer` picks each status. */
  async function subscribe(id: string, settings: object, answer: (event: any, tries: number) => number) {
    const [taken, tries]: [any[], Map<string, number>] = [[], new Map()];
    const server = createServer((request, response) => {
      void Promise.all([textOf(request), saved]).then(([body, { secret }]) => {
        const event: any = new Webhook(secret).verify(body, request.headers as Record<string, string>);
        tries.set(event.id, (tries.get(event.id) ?? 0) + 1);
        response.statusCode = request.headers['webhook-id'] === event.id ? answer(event, tries.get(event.id)!) : 400;
        if (response.statusCode === 204) taken.push(event);
        response.end();
      });
    }).unref();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook/Hush1234?token=hush`;
    const save = (more = {}) => system.admin.ok('PUT', `/v1/subscriptions/${id}`, { url, ...settings, ...more });
    const saved: Promise<{ secret: string }> = save();
    const { secret } = await saved;
    return { taken, save, secret, state: () => system.admin.get(`/v1/subscriptions/${id}`) };
  }

  it('shows no token of an address, and keeps them when the address is saved as it was shown', async () => {
    const hook = await subscribe('masked', { enabled: false }, () => 204);
    const { url } = await hook.state();
    expect(url).toMatch(/\d\/hook\/\[secret\]\?token=\[secret\]$/);
    expect((await hook.save({ url })).url).toBe(url);
    await expect(hook.save({ url: url.replace('/hook', '/mine') })).rejects.toThrow('Send it in full');
    const operator = await system.actor('looks-on', { roles: ['operator'] });
    expect((await operator.get('/v1/subscriptions/masked')).url).toBe(`${new URL(url).origin}/[secret]`);
  });

  it("signs events, retries until they are taken, and keeps each ticket's in order without repeats", async () => {
    const codes = Array.from({ length: 30 }, (_, index) => `W-${index}`);
    const hook = await subscribe('flaky', { filter: { actions: ['start', 'submit'] } }, ({ subject, data }, tries) =>
      subject === 'W-7' && data.seq === 2 && tries < 2 ? 503 : 204,
    );
    await li.ok(
      'POST',
      '/v1/commands',
      codes.map((code) => dispatch(code)),
    );
    await bot.ok(
      'POST',
      '/v1/commands',
      codes.flatMap((code) => [receipt(code, 'start'), receipt(code, 'submit')]),
    );
    await until(() => hook.taken.filter(({ subject }) => codes.includes(subject)).length >= 60);
    for (const code of codes)
      expect(labels(hook.taken.filter(({ subject }) => subject === code))).toEqual([`${code} 2`, `${code} 3`]);
    await until(async () => (await hook.state()).failure === null);

    const shown = JSON.stringify([await system.admin.get('/v1/subscriptions'), await hook.save(), system.logs()]);
    const stored = JSON.stringify(await system.sql('select * from gateway.subscription'));
    for (const secret of [hook.secret, 'hush']) expect(shown + stored).not.toContain(secret);
    await system.admin.ok('DELETE', '/v1/subscriptions/flaky');
    await until(async () => (await system.sql(`select from gateway.job where key = 'flaky'`)).length === 0);
  });

  it('stops at 410, and goes on from the same place when saved again', async () => {
    let status = 410;
    const hook = await subscribe('gone', { filter: { task_code: 'W-GONE' } }, () => status);
    await open('W-GONE');
    await until(async () => !(await hook.state()).enabled);
    expect((await hook.state()).failure).toMatchObject({ cause: expect.stringContaining('HTTP 410'), retry_at: null });
    const alerts = async () => (await li.get('/v1/alerts?state=firing&kind=feed_broken')).items;
    expect((await until(async () => (await alerts())[0])).summary).toContain('"gone"');
    await bot.act('W-GONE', 'start');
    status = 204;
    await hook.save();
    await until(() => hook.taken.length >= 2);
    expect(labels(hook.taken)).toEqual(['W-GONE 1', 'W-GONE 2']);
    await until(async () => (await alerts()).length === 0);
  });

  it('sets aside an event that gets 422, and sends it again when it is replayed', async () => {
    const hook = await subscribe('picky', { filter: { task_code: 'W-422' } }, ({ data }, tries) =>
      data.seq === 1 && tries === 1 ? 422 : 204,
    );
    await open('W-422');
    await bot.act('W-422', 'start');
    const letter = await letterWith('picky');
    expect(letter).toMatchObject({ service: 'gateway', origin: 'job:webhook-event' });
    await until(() => hook.taken[0]);
    await system.admin.ok('POST', `/v1/dead-letters/${letter.id}/replay`);
    await until(() => hook.taken[1]);
    expect(labels(hook.taken)).toEqual(['W-422 2', 'W-422 1']);
  });

  it('is for admins, and checks its settings', async () => {
    const save = (body: object, as = system.admin) =>
      as.send('PUT', '/v1/subscriptions/bad', { url: 'http://127.0.0.1:1/', enabled: false, ...body });
    expect((await save({}, li)).status).toBe(403);
    expect((await save({ url: 'ftp://127.0.0.1/' })).body.detail).toMatch(/url: must be an http/);
    expect((await save({ secret: 'short' })).body.detail).toMatch(/secret: must be "whsec_"/);
    expect((await save({ cursor: '999999999' })).status).toBe(410);
  });
});

describe('a receipt that outruns its dispatch', () => {
  const parked = (code: string) => system.sql('select from ledger.parked where task_code = $1', [code]);

  it("T6: waits with its source's later receipts, through a restart, and holds up no other ticket", async () => {
    await send('erp', receipt('T6', 'start'));
    await send('erp', [receipt('T6', 'submit'), dispatch('T6-OTHER')]);
    await until(() => answersOf('erp', 'T6-OTHER')[0]);
    expect([await parked('T6'), answersOf('erp', 'T6')]).toEqual([[{}, {}], []]);
    await system.sql(`update ledger.parked set parked_at = now() + interval '1 hour'`);
    await system.stack.services[0]!.stop();
    await send('crm', dispatch('T6'));
    await send('erp', receipt('T6', 'submit'));
    await system.stack.services[0]!.start();
    await until(() => answersOf('erp', 'T6')[2]);
    expect(outcomesOf('erp', 'T6')).toEqual(['applied', 'applied', 'duplicate']);
    expect((await li.ticket('T6')).status).toBe('submitted');
    expect(await parked('T6')).toEqual([]);
  });

  it('is not overtaken when the dispatch and a later receipt share its message', async () => {
    await send('erp', [receipt('T6-ONE', 'start'), dispatch('T6-ONE'), receipt('T6-ONE', 'submit')]);
    await until(() => answersOf('erp', 'T6-ONE')[2]);
    expect(outcomesOf('erp', 'T6-ONE')).toEqual(['created', 'applied', 'applied']);
  });

  it('is refused when its time is up, and can be replayed once the ticket exists', async () => {
    const sentAt = Date.now();
    await send('erp', receipt('T6-NEVER', 'start'));
    await until(() => answersOf('erp', 'T6-NEVER')[0]);
    expect(Date.now() - sentAt).toBeGreaterThanOrEqual(PARK_S * 1000);
    await open('T6-NEVER');
    await system.admin.ok('POST', `/v1/dead-letters/${(await letterWith('T6-NEVER')).id}/replay`);
    await until(() => answersOf('erp', 'T6-NEVER')[1]);
    expect(outcomesOf('erp', 'T6-NEVER')).toEqual(['task_not_found', 'applied']);
  });
});

describe('dead letters', () => {
  it('of jobs are replayed from what the last try saved, so an intent to send is not forgotten', async () => {
    const { serviceDatabaseUrl: databaseUrl, natsUrl } = system.stack.servers;
    const probe = { name: 'probe' as any, schema: 'probe', migrations: {}, start() {} };
    const running = await startService(probe, { databaseUrl, natsUrl });
    const { service } = running;
    const kind: any = { name: 'send' };
    const seen: unknown[] = [];
    await transact(service, (unit) => addJobs(unit, kind, [{ key: 'k', payload: { traceparent: newTraceparent() } }]));
    await system.sql('update probe.job set failures = 99');
    runJobs(service, kind, {
      concurrency: 1,
      async work(job) {
        seen.push(job.progress);
        if (job.progress) return { kind: 'done', result: undefined };
        await job.save('intent');
        throw new Error('broke after sending');
      },
    });
    const [{ id }] = await until(async () => {
      const rows = await system.sql('select id::int from probe.dead_letter');
      return rows[0] && rows;
    });
    await call(service, deadLettersOf(probe.name).act, { action: 'replay', number: id, by: 'admin' });
    await until(() => seen.length === 2);
    await running.stop();
    expect(seen).toEqual([undefined, 'intent']);
  });

  it('of all services page as one list, come back if they fail again, and can be dropped', async () => {
    const subjects = [
      'countersign.in.crm',
      'cs.work.generator.runs-dispatched',
      'cs.work.dispatcher.content-ready',
      'cs.work.confirmer.runs-submitted',
    ];
    for (const subject of subjects) {
      for (const n of [1, 2]) await jetstream(system.nats).publish(subject, `{坏 ${n}${'.'.repeat(2000)}`);
    }
    const all = (await until(async () => (await letters()).length === 8 && letters())) as any[];
    expect(new Set(all.map(({ origin }) => origin))).toEqual(new Set(subjects));
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await system.admin.get(`/v1/dead-letters?limit=3&cursor=${cursor}`);
      paged.push(...page.items);
      cursor = page.next_cursor;
    }
    expect(paged).toEqual(all);
    expect(await letters('service=generator')).toHaveLength(2);
    expect(await letters('origin=countersign.in.crm')).toHaveLength(2);
    expect((await system.admin.get(`/v1/dead-letters/${all[0].id}`)).body).toMatch(/^\{坏 \d\.{2000}$/);
    expect((await li.send('GET', '/v1/dead-letters')).status).toBe(403);

    for (const { id } of all)
      expect((await system.admin.send('POST', `/v1/dead-letters/${id}/replay`)).status).toBe(202);
    const again = (await until(async () => (await letters()).length === 8 && letters())) as any[];
    expect(again.filter(({ id }) => all.some((old) => old.id === id))).toEqual([]);
    for (const { id } of again) await system.admin.ok('DELETE', `/v1/dead-letters/${id}`);
    expect(await letters()).toEqual([]);
    for (const id of [again[0].id, 'nonsense'])
      expect((await system.admin.send('DELETE', `/v1/dead-letters/${id}`)).status).toBe(404);
  });
});

describe('NATS', () => {
  it('gets its lost events back from the ledger, under the same ids', async () => {
    const { items } = await readOn('0', 'limit=1000');
    await until(async () => (await system.sql('select from ledger.outbox')).length === 0);
    await (await jetstreamManager(system.nats)).streams.purge('COUNTERSIGN_EVENTS');
    const events = await follow(sources.crm!.nats, 'COUNTERSIGN_EVENTS');
    expect(await system.admin.ok('POST', '/v1/events/rewind', { cursor: '0' })).toEqual({ events: items.length });
    await until(() => events.length >= items.length);
    expect(events).toEqual(items.map(({ cursor: _cursor, ...event }) => event));
    expect((await system.admin.send('POST', '/v1/events/rewind', { cursor: '0', broker: 'kafka' })).status).toBe(409);
  });

  it.each([
    'countersign.in.erp',
    'countersign.results.crm',
    'countersign.events.task',
    'cs.rpc.task-service.tasks.commands',
    'cs.work.dispatcher.content-ready',
    'cs.broker.grant',
  ])("refuses a source's login on %s", async (subject) => {
    await expect(
      sources.crm!.nats.request(subject, JSON.stringify(dispatch('FORGED')), { timeout: 20_000 }),
    ).rejects.toThrow(/permissions violation/i);
  });
});
