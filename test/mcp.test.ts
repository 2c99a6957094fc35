import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  httpApi,
  PROGRAM,
  runReaches,
  saveSchedule,
  startSystem,
  trigger,
  until,
  webhookChannel,
} from './support/index.ts';
import type { System } from './support/index.ts';

let system: System;
const clients: Client[] = [];

beforeAll(async () => {
  system = await startSystem();
});
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await system.stop();
});

const TRANSPORTS = {
  http: (token: string) =>
    new StreamableHTTPClientTransport(new URL('/mcp', system.url), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  stdio: (token: string) =>
    new StdioClientTransport({
      command: process.execPath,
      args: [PROGRAM, 'mcp'],
      env: { COUNTERSIGN_URL: system.url, COUNTERSIGN_TOKEN: token },
    }),
};
type Transport = keyof typeof TRANSPORTS;

async function connectAs(token: string, transport: Transport = 'http') {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(TRANSPORTS[transport](token));
  clients.push(client);
  async function call(name: string, input: object = {}): Promise<any> {
    const result = await client.callTool({ name, arguments: { ...input } });
    const answer = JSON.parse((result.content as any)[0].text);
    expect(answer.next_moves).toBeInstanceOf(Array);
    expect(result.isError ?? false).toBe('error' in answer);
    return answer;
  }
  return Object.assign(call, { client });
}

async function agent(id: string, settings: object = {}, transport?: Transport) {
  return connectAs((await system.actor(id, { kind: 'agent', ...settings })).token, transport);
}

describe.concurrent.each(['http', 'stdio'] as const)('over %s', (via) => {
  it('takes a ticket through claim, submit, return, resubmit and accept, with every call made twice', async () => {
    const [task_code, pool] = [`周报/${via}`, `writers-${via}`];
    const [writer, lead] = await Promise.all([
      agent(`writer-${via}`, { pools: [pool] }, via),
      agent(`lead-${via}`, {}, via),
    ]);
    async function twice(who: typeof writer, tool: string, input: object) {
      const [first, again] = [await who(tool, input), await who(tool, input)];
      expect(first.error ?? again.error).toBeUndefined();
      expect([again.status, again.seq]).toEqual([first.status, first.seq]);
      return first;
    }

    expect(await writer('whoami')).toMatchObject({ id: `writer-${via}`, pools: [pool] });
    await twice(lead, 'create_ticket', { task_code, title: '整理周报', criteria: ['包含周五'], pool });
    expect((await writer('inbox')).claimable).toMatchObject([{ task_code }]);

    const claimed = await twice(writer, 'claim', { key: 'first' });
    expect(claimed).toMatchObject({ task_code, status: 'in_progress', seq: 2, criteria: ['包含周五'] });
    expect(claimed.next_moves).toContainEqual({ tool: 'submit' });
    await twice(writer, 'heartbeat', { task_code, seq: 2 });
    await twice(writer, 'comment', { task_code, text: '在写了' });
    expect(await twice(writer, 'submit', { task_code, seq: 2, report: '周一到周四' })).toMatchObject({
      status: 'submitted',
      next_moves: [],
    });

    expect((await lead('inbox')).tickets).toMatchObject([{ task_code, status: 'submitted' }]);
    const seen = await lead('get_ticket', { task_code });
    expect(seen.comments).toEqual([{ actor: `writer-${via}`, text: '在写了' }]);
    expect(seen.next_moves).toContainEqual({ tool: 'review', action: 'accept' });
    const { sha256 } = seen.events.at(-1).evidence[0];
    expect((await lead('read_evidence', { task_code, sha256 })).text).toBe('周一到周四');
    await twice(lead, 'review', { task_code, seq: 3, action: 'return', reason: '缺少周五' });

    expect(await twice(writer, 'claim', { key: 'second', task_code })).toMatchObject({
      seq: 5,
      returned_because: '缺少周五',
    });
    await twice(writer, 'submit', { task_code, seq: 5, evidence_ref: 'https://example.com/report' });
    const late = await lead('review', { task_code, seq: 3, action: 'accept' });
    expect(late).toMatchObject({ error: { code: 'stale_seq' }, seq: 6 });
    await twice(lead, 'review', { task_code, seq: 6, action: 'accept' });

    for (const old of [{ key: 'first' }, { key: 'second', task_code }])
      expect((await writer('claim', old)).outcome).toBe('refused');
    const { events } = await system.admin.ticket(task_code);
    expect(events.map(({ action }: any) => action).join(' ')).toBe('dispatch start submit return start submit accept');
  });

  it('lets nobody accept their own work, even a coordinator', async () => {
    const [a, b, lead, task_code] = [`a-${via}`, `b-${via}`, `judge-${via}`, `own-${via}`];
    const [asA, asB] = await Promise.all([agent(a, { roles: ['coordinator'] }, via), agent(b), system.actor(lead)]);
    await system.admin.ok('POST', '/v1/tasks', { task_code, title: 'Own work', executor: a, acceptor: lead });
    await asA('claim', { key: 'k' });
    await asA('submit', { task_code, seq: 2, evidence_ref: 'commit 1' });

    const accept = await asA('review', { task_code, seq: 3, action: 'accept' });
    expect(accept.error).toEqual({ code: 'not_independent', message: expect.stringContaining(lead) });
    const manage = (action: string, seq: number, more = {}) =>
      asA('manage_ticket', { task_code, seq, action, reason: 'r', ...more });
    expect((await manage('reassign', 3, { acceptor: a })).error.code).toBe('not_independent');
    expect((await manage('close', 3)).error.code).toBe('wrong_state');
    expect((await manage('reassign', 3, { executor: b, acceptor: a })).error.code).toBe('not_independent');

    expect((await manage('reassign', 3, { executor: b })).outcome).toBe('applied');
    await asB('claim', { key: 'k' });
    await asB('submit', { task_code, seq: 5, evidence_ref: 'commit 2' });
    expect((await asA('review', { task_code, seq: 6, action: 'accept' })).error.code).toBe('not_independent');
    expect((await system.admin.ticket(task_code)).status).toBe('submitted');
  });
});

describe.concurrent('the tools', () => {
  it('are few and short, and none sets a status', async () => {
    const { tools } = await (await connectAs(system.token)).client.listTools();
    expect(tools).toHaveLength(14);
    expect(tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties ?? {}))).not.toContain('status');
    // JSON takes more than three characters a token.
    expect(JSON.stringify(tools).length).toBeLessThan(3000 * 3);
  });

  it('explain a run, which not even an admin can accept', async () => {
    const admin = await connectAs(system.token);
    const site = await webhookChannel(system.admin, 'slow', { mode: 'pending', pendingMs: Infinity });
    await saveSchedule(system.admin, 'slow');
    const task_code = await trigger(system.admin, 'slow');
    const { seq } = await until(async () => {
      const run = await system.admin.ticket(task_code);
      return run.status === 'submitted' && run;
    });
    expect((await admin('review', { task_code, seq, action: 'accept' })).error.code).toBe('not_your_move');
    await runReaches(system.admin, task_code, ['RUNNING']);
    expect(await admin('explain_run', { task_code })).toMatchObject({ status: 'RUNNING', summary: expect.any(String) });
    await site.close();
  });

  it('preview a schedule, block a ticket, and say what is wrong with a call', async () => {
    const bot = await agent('blocker');
    const preview = await bot('preview_schedule', { cron: '0 9 * * 1-5', timezone: 'Asia/Shanghai', count: 2 });
    expect(preview.next).toEqual([expect.stringContaining('T01:00'), expect.stringContaining('T01:00')]);
    expect((await bot('claim', { key: 'none' })).outcome).toBe('nothing_to_claim');
    expect((await bot('get_ticket', { task_code: 'absent' })).error.code).toBe('task_not_found');

    const task_code = 'stuck';
    await system.admin.ok('POST', '/v1/tasks', { task_code, title: 'Stuck', executor: 'blocker' });
    await bot('claim', { key: 'one' });
    expect((await bot('submit', { task_code, seq: 2 })).error.code).toBe('evidence_required');
    expect(await bot('block', { task_code, seq: 2, reason: 'No access' })).toMatchObject({
      status: 'blocked',
      owner_id: 'admin',
    });
  });

  it('take null as an argument left out', async () => {
    const bot = await agent('nuller');
    const ticket = { task_code: 'nulls', title: 'Nulls', executor: null, pool: 'anyone', due_at: null };
    expect(await bot('create_ticket', ticket)).toMatchObject({ outcome: 'created' });
  });

  it('keep the keys of two agents apart, and tell how to get past a remembered refusal', async () => {
    const [first, second] = await Promise.all(['one', 'two'].map((id) => agent(id, { pools: ['shared'] })));
    const task_code = 'shared';
    await system.admin.ok('POST', '/v1/tasks', { task_code, title: 'Shared', pool: 'shared' });
    await first!('claim', { key: 'abc123', task_code });
    await first!('manage_ticket', { task_code, seq: 2, action: 'release' });
    expect(await second!('claim', { key: 'abc123', task_code })).toMatchObject({ outcome: 'claimed', seq: 4 });
    expect((await first!('claim', { key: 'abc123', task_code })).error.code).toBe('key_used');

    const admin = await connectAs(system.token);
    const amend = { task_code, seq: 4, action: 'amend', blocked_by: ['later'] };
    expect((await admin('manage_ticket', { ...amend, reason: 'Order' })).advice).toContain('new reason');
    await admin('create_ticket', { task_code: 'later', title: 'Later', executor: 'one' });
    expect((await admin('manage_ticket', { ...amend, reason: 'It exists now' })).outcome).toBe('applied');
  });

  it('report a move as made when the token may not read the ticket back', async () => {
    await system.actor('narrow', { kind: 'agent' });
    const bot = await connectAs(
      (await system.admin.ok('POST', '/v1/actors/narrow/tokens', { scopes: ['work'] })).token,
    );
    await system.admin.ok('POST', '/v1/tasks', { task_code: 'narrow', title: 'Narrow', executor: 'narrow' });
    const { seq } = await bot('claim', { key: 'k' });
    expect(await bot('submit', { task_code: 'narrow', seq, evidence_ref: 'x' })).toMatchObject({
      outcome: 'applied',
      status: 'submitted',
    });
  });
});

it('/mcp wants a token, and refuses a page on another site', async () => {
  const ping = { jsonrpc: '2.0', id: 1, method: 'ping' };
  const accept = 'application/json, text/event-stream';
  const statusOf = async (token?: string, headers = {}) =>
    (await httpApi(system.url, token).send('POST', '/mcp', ping, { accept, ...headers })).status;
  expect(await statusOf()).toBe(401);
  expect(await statusOf('wrong')).toBe(401);
  expect(await statusOf(system.token, { origin: 'https://other.example' })).toBe(403);
  expect(await statusOf(system.token, { origin: system.url })).toBe(200);
  expect((await system.admin.send('POST', '/mcp', undefined, { accept })).status).toBe(400);
});
