import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { publishAs, startSystem, until, type System } from './support/index.ts';

let system: System;
let li: Awaited<ReturnType<System['actor']>>;
let bot: typeof li;

beforeAll(async () => {
  system = await startSystem();
  li = await system.actor('li');
  bot = await system.actor('bot', { kind: 'agent' });
});
afterAll(() => system?.stop());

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
    await system.actor('slow-source', { kind: 'system', default_acceptor: 'li' });
    await publishAs(system.nats, 'slow-source', dispatch('LATE'));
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
