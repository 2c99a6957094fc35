import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { Driver } from '../testing/driver.ts';
import { listenOnLoopback, MCP_TOKEN, says, startMcpServer } from '../testing/mcp-fixture.ts';
import { timedOutAfter } from '../testing/timed-out.ts';
import { SERVERS_VARIABLE } from './causes.ts';
import { mcp } from './mcp.ts';

const post = { title: '早报', text: 'All **42** checks passed: {title} $& "ok".' };
const publish = { tool: 'add', arguments: { body: '{text}' }, id: 'id' };
const confirm = { tool: 'get', arguments: { id: '{id}' }, text: 'body', url: 'link' };
const status = { path: 'state', published: ['live'], failed: ['rejected'] };

type Answers = Partial<Record<'add' | 'get' | 'whoami', CallToolResult | 'hang'>>;

async function start(answers: Answers, settings: object = {}) {
  const calls: { tool: string; args: unknown; meta: unknown }[] = [];
  const heard = new EventEmitter();
  const called = once(heard, 'call');
  const server = await startMcpServer((tools) => {
    for (const [tool, answer] of Object.entries({ add: says({ id: 7 }), get: says('ok'), ...answers })) {
      const inputSchema = z.looseObject(tool === 'add' ? { body: z.string() } : {});
      tools.registerTool(tool, { inputSchema }, async (args, { mcpReq }) => {
        calls.push({ tool, args, meta: mcpReq['_meta'] });
        heard.emit('call');
        return answer === 'hang' ? new Promise<never>(() => {}) : answer;
      });
    }
  });
  onTestFinished(() => server.close());
  const driver = new Driver(mcp, { url: server.url, token: MCP_TOKEN, publish, confirm, ...settings });
  return { driver, calls, called, finding: async () => driver.confirm(await driver.post(post)) };
}

describe('proof', () => {
  it.each([
    ['Markdown', post.text],
    ['plain text with a footer', 'All 42 checks passed:\n{title} $& "ok".\n— sent by a bot'],
    ['HTML', '<p>All <b>42</b> checks passed: {title} $&amp; &quot;ok&quot;.</p>'],
  ])('is a read-back that shows the post as %s', async (_name, body) => {
    const { finding } = await start({ get: says({ body, link: 'https://notes.test/7' }) });
    expect(await finding()).toMatchObject({
      kind: 'proven',
      proof: 'read_back',
      platformId: '7',
      url: 'https://notes.test/7',
    });
  });

  it.each([
    ['"ok"', says('ok')],
    ['success', says({ success: true })],
    ['an error', says({ body: post.text }, true)],
    ['a cut text', says({ body: post.text.slice(0, 20) })],
    ['another number', says({ body: post.text.replace('42', '-42') })],
  ])('is not a tool’s success followed by a look-up that gives %s', async (_name, get) => {
    const { finding } = await start({ add: says({ success: true, id: 7 }), get });
    expect(await finding()).toMatchObject({ kind: 'pending', error: { message: expect.stringContaining('"get"') } });
  });

  it.each([
    ['LIVE', { kind: 'proven', proof: 'acknowledged' }],
    ['queued', { kind: 'pending' }],
    ['rejected', { kind: 'failed', error: { code: 'publish_failed' } }],
  ])('from the status %s alone is %j', async (state, expected) => {
    const { finding } = await start({ get: says({ state }) }, { confirm: { ...confirm, text: undefined, status } });
    expect(await finding()).toMatchObject(expected);
  });

  it.each([
    ['https://notebooks.test/7', 'https://notebooks.test/7'],
    [`https://notebooks.test/7?key=${MCP_TOKEN}`, undefined],
    ['https://notebooks.test/7?key=k3y-0f-the-server', undefined],
  ])('keeps the address %s unless it holds a secret', async (link, url) => {
    const { driver, finding } = await start({ get: says({ body: post.text, link }) });
    (driver.context.config as { url: string }).url += '/notebooks/k3y-0f-the-server';
    expect(await finding()).toMatchObject({ kind: 'proven', url });
  });

  it('is a bare OK without a confirm tool, and never an error', async () => {
    const { driver, finding } = await start({ add: says('Not signed in.', true) }, { confirm: undefined });
    expect(driver.adapter.limits(driver.context.config).bestProof).toBe('bare_ok');
    expect(await finding()).toMatchObject({ kind: 'failed', mayBeLive: true });
  });

  it('is not a status that the tool gives to any post, unless the posting tool said OK too', async () => {
    const settings = {
      publish: { tool: 'add', arguments: { body: '{text}', ref: '{key}' } },
      confirm: { tool: 'get', arguments: { ref: '{key}' }, status },
    };
    const { driver, finding } = await start(
      { add: says('Not signed in.', true), get: says({ state: 'live' }) },
      settings,
    );
    expect(await driver.check()).toMatchObject({ ok: true, noReadBack: expect.stringContaining('never sent') });
    expect(await finding()).toMatchObject({ kind: 'failed', mayBeLive: true });
    const honest = await start({ get: says('No such note.', true) }, settings);
    expect(await honest.driver.check()).toMatchObject({ ok: true, noReadBack: undefined });
  });

  it('is left to a person when the tool gives no id', async () => {
    const { finding } = await start({ add: says('Posted!') });
    expect(await finding()).toMatchObject({ kind: 'failed', mayBeLive: true, error: { code: 'unexpected_reply' } });
  });
});

describe('a send', () => {
  it('passes the text unchanged, leaves out what has no value, and carries the trace', async () => {
    const args = { body: '{text}', extra: { heading: '【{title}】', by: '{author}', pinned: false } };
    const { driver, calls } = await start({}, { publish: { ...publish, arguments: args } });
    const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
    Object.assign(driver.context, { traceparent });
    await driver.confirm(await driver.post(post));
    expect(calls.map((call) => call.args)).toEqual([
      { body: post.text, extra: { heading: '【早报】', pinned: false } },
      { id: 7 },
    ]);
    expect(calls).toMatchObject([{ meta: { traceparent } }, { meta: { traceparent } }]);
  });

  it('is unknown, and not repeated, when the tool hangs', async () => {
    const { driver, calls, called } = await start({ add: 'hang' }, { timeout_s: 0.2 });
    const { outcome } = await timedOutAfter(called, 200, () => driver.post(post));
    expect(outcome).toMatchObject({ kind: 'unknown', error: { code: 'no_reply' } });
    expect(calls).toHaveLength(1);
  });

  it('is refused when there is no server', async () => {
    const gone = await listenOnLoopback(() => {});
    await gone.close();
    const driver = new Driver(mcp, { url: `${gone.url}/key-in-the-path`, publish });
    const { outcome } = await driver.post(post);
    expect(outcome).toMatchObject({ kind: 'refused', error: { code: 'platform_unreachable' } });
    expect(JSON.stringify(outcome)).not.toContain('key-in-the-path');
  });

  it.each([
    ['a result', 200, { result: { content: [{ type: 'text', text: '{"id":1}' }] } }, 'answered'],
    ['"invalid params"', 200, { error: { code: -32602, message: 'Output validation failed' } }, 'unknown'],
    ['HTTP 502', 502, {}, 'unknown'],
    ['HTTP 429', 429, {}, 'refused'],
    ['a cut connection', 0, {}, 'unknown'],
  ])('to a server of the 2025 protocol that gives %s', async (_name, httpStatus, answer, kind) => {
    const seen: string[] = [];
    const server = await listenOnLoopback(async (request, response) => {
      const { id, method = request.method! } =
        request.method === 'POST' ? ((await json(request)) as { id?: number; method?: string }) : {};
      seen.push(method);
      const reply = (code: number, body: object) =>
        response
          .writeHead(code, { 'content-type': 'application/json', 'mcp-session-id': 's1' })
          .end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
      const result = {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'old', version: '1' },
      };
      if (method === 'initialize') reply(200, { result });
      else if (method === 'server/discover') reply(400, { error: { code: -32000, message: 'No session' } });
      else if (method !== 'tools/call') response.writeHead(method === 'GET' ? 405 : 202).end();
      else if (httpStatus) reply(httpStatus, answer);
      else response.destroy();
    });
    onTestFinished(() => server.close());
    expect((await new Driver(mcp, { url: server.url, publish }).post(post)).outcome.kind).toBe(kind);
    expect(seen.filter((method) => ['tools/call', 'DELETE'].includes(method))).toEqual(['tools/call', 'DELETE']);
  });
});

describe('the check', () => {
  it.each([
    [{ publish: { ...publish, tool: 'post' } }, 'It offers: add, get, whoami'],
    [{ publish: { ...publish, arguments: { content: '{text}' } } }, 'also requires: body'],
    [{ validate: { tool: 'whoami', expect: 'Signed in as' } }, 'answered: Signed out'],
    [{ channel: 'news', publish: undefined, confirm: undefined }, 'validate'],
  ])('refuses %j', async (settings, message) => {
    const { driver } = await start({ whoami: says('Signed out') }, settings);
    expect(await driver.check()).toMatchObject({
      ok: false,
      error: { class: 'config', message: expect.stringContaining(message) },
    });
  });

  it.each([
    ['the posting tool as confirm', { confirm: { ...confirm, tool: 'add' } }, 'confirm.tool'],
    ['the posting tool as validate', { validate: { tool: 'add' } }, 'validate.tool'],
    [
      'a confirm tool that could echo the text',
      { confirm: { ...confirm, arguments: { id: '{id}', q: '{text}' } } },
      'confirm.arguments',
    ],
    ['a confirm tool that names no post', { confirm: { ...confirm, arguments: {} } }, 'confirm.arguments'],
    ['a confirm tool with nothing to compare', { confirm: { ...confirm, text: undefined } }, 'confirm.text'],
    ['an id that publish does not give', { publish: { ...publish, id: undefined } }, 'publish.id'],
    [
      'a misspelt placeholder',
      { publish: { ...publish, arguments: { body: '{text}', t: '{titel}' } } },
      'publish.arguments',
    ],
    ['both an address and a command', { command: 'notes' }, 'url'],
    ['a password in the address', { url: 'https://me:pw@notes.test/' }, 'url'],
  ])('never starts with %s', (_name, settings, path) => {
    const { error } = mcp.config.safeParse({ url: 'https://notes.test/mcp', publish, confirm, ...settings });
    expect(error?.issues.map((issue) => issue.path.join('.'))).toEqual([path]);
  });
});

describe('a command', () => {
  function allow(mcpServers: object | undefined) {
    const folder = mkdtempSync(join(tmpdir(), 'mcp-servers-'));
    writeFileSync(join(folder, 'servers.json'), `\uFEFF${JSON.stringify({ mcpServers })}`);
    vi.stubEnv(SERVERS_VARIABLE, mcpServers ? join(folder, 'servers.json') : '');
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(folder, { recursive: true });
    });
  }

  it.each([undefined, { other: { command: 'unused' } }])('is refused unless the host lists it: %j', async (servers) => {
    allow(servers);
    const checked = await new Driver(mcp, { command: 'constructor', publish }).check();
    expect(checked).toMatchObject({ ok: false, error: { code: 'command_not_allowed' } });
  });

  it('gets none of our environment, and its last words are shown without its secrets', async () => {
    const script = 'console.error("bad key", process.env.KEY, process.env.DATABASE_URL); process.exitCode = 1';
    allow({ notes: { command: process.execPath, args: ['-e', script], env: { KEY: 'the-notes-secret' } } });
    vi.stubEnv('DATABASE_URL', 'postgres://ours');
    const error = { code: 'command_failed', message: expect.stringContaining('bad key [secret] undefined') };
    expect(await new Driver(mcp, { command: 'notes', publish }).check()).toMatchObject({ ok: false, error });
  });
});
