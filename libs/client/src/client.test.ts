import { describe, expect, it, vi } from 'vitest';
import { createActor, listTasks, Refusal, whoAmI } from '@countersign/contracts';
import { Client, type ClientOptions } from './index.ts';

const json = (body: unknown) => Response.json(body);
const refusal = (status: number, headers = {}) =>
  new Response(JSON.stringify(new Refusal(status, 'code', 'Why.').toProblem()), {
    status,
    headers: { 'content-type': 'application/problem+json', ...headers },
  });
const lost = () => Promise.reject(new TypeError('fetch failed'));

/** A client whose requests get these answers in turn; the last one repeats. */
function scripted(answers: ((body: any) => Response | Promise<Response>)[], options: ClientOptions = {}) {
  const sent: { url: URL; body: any; headers: any }[] = [];
  const fetch = async (url: URL, { body, headers }: RequestInit) => {
    sent.push({ url, headers, body: body && JSON.parse(body as string) });
    return answers[Math.min(sent.length, answers.length) - 1]!(sent.at(-1)!.body);
  };
  return {
    sent,
    client: new Client({ url: 'http://server.test/base/', token: 't', retryMs: 60_000, fetch, ...options }),
  };
}

describe('the client', () => {
  it('repeats a move under the same receipt id and seq', async () => {
    const { client, sent } = scripted([lost, () => refusal(503), () => json({ outcome: 'duplicate' })]);
    await client.act({ task_code: 'a/b', seq: 4 }, 'accept');
    expect(sent[0]!.url.pathname).toBe('/base/v1/tasks/a%2Fb/receipts');
    expect(sent[0]!.body).toEqual({ action: 'accept', expected_seq: 4, receipt_id: expect.stringMatching(/^\w{32}$/) });
    expect(sent.map(({ body }) => body)).toEqual(Array(3).fill(sent[0]!.body));
  });

  it('repeats a write with no key only if it was turned away unread', async () => {
    const { client, sent } = scripted([() => refusal(429), lost]);
    await expect(client.call(createActor, { body: { id: 'a', kind: 'agent' } })).rejects.toMatchObject({
      code: 'unreachable',
    });
    expect(sent).toHaveLength(2);
  });

  it('does not repeat a refusal, or wait longer than it was told to', async () => {
    for (const answer of [
      () => refusal(409),
      () => refusal(429, { 'retry-after': '3600' }),
      () => new Response('<html>'),
    ]) {
      const { client, sent } = scripted([answer]);
      await expect(client.call(whoAmI, {})).rejects.toBeInstanceOf(Refusal);
      expect(sent).toHaveLength(1);
    }
  });

  it('stops retrying when it is aborted', async () => {
    const stopping = new AbortController();
    const { client } = scripted([lost], { retryMs: Infinity, onRetry: () => stopping.abort('enough') });
    await expect(client.call(whoAmI, {}, { signal: stopping.signal })).rejects.toBe('enough');
  });

  it('cuts commands into batches by count and by size, and answers in order', async () => {
    const { client, sent } = scripted([(batch) => json(batch.map(({ task_code }: any) => ({ task_code })))]);
    const commands = Array.from({ length: 1150 }, (_, n) => ({
      type: 'dispatch' as const,
      task_code: String(n),
      title: 'T',
      description: n < 1000 ? '' : '测'.repeat(20_000),
    }));
    expect((await client.send(commands)).map(({ task_code }) => task_code)).toEqual(
      commands.map(({ task_code }) => task_code),
    );
    expect(sent.map(({ body }) => body.length)).toEqual([1000, 100, 50]);
  });

  it('reads every page', async () => {
    const { client, sent } = scripted([
      () => json({ items: [1, 2], next_cursor: 'c' }),
      () => json({ items: [3], next_cursor: null }),
    ]);
    const items = [];
    for await (const item of client.items(listTasks, { query: { pool: 'p' } })) items.push(item);
    expect(items).toEqual([1, 2, 3]);
    expect(sent[1]!.url.search).toBe('?pool=p&cursor=c');
  });

  it('follows events from where it was, through an outage', async () => {
    const answers = [
      () => json({ items: [], next_cursor: '7' }),
      lost,
      () => json({ items: ['event'], next_cursor: '8' }),
    ];
    const { client, sent } = scripted(answers, { retryMs: 0 });
    expect((await client.events().next()).value).toBe('event');
    expect(sent.map(({ url }) => url.searchParams.get('cursor'))).toEqual(['now', '7', '7']);
  });

  it("in a browser, uses the page's origin and its cookie", async () => {
    vi.stubGlobal('location', new URL('https://console.test/tasks'));
    const { client, sent } = scripted([() => json({})], { url: undefined, token: undefined });
    await client.call(whoAmI, {});
    vi.unstubAllGlobals();
    expect([sent[0]!.url.href, sent[0]!.headers]).toEqual([
      'https://console.test/v1/me',
      { 'x-requested-with': 'countersign' },
    ]);
  });
});
