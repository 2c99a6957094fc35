import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstream } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { afterAll, expect, it } from 'vitest';
import type { Access } from '@countersign/cli/stack';
import { SERVICE_NAMES } from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging';
import { birthOf } from '../../cli/src/stack/process-identity.ts';
import { httpApi, PROGRAM } from '../support/index.ts';

const SOON = { timeout: 100_000 };
const home = mkdtempSync(join(tmpdir(), 'countersign-'));
const dataDir = join(home, 'countersign', 'data');
const started: ChildProcess[] = [];

function countersign(...args: string[]) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { env: { ...process.env, XDG_DATA_HOME: home } });
  started.push(child);
  const run = { child, output: '', ended: once(child, 'close').then(([code]) => ({ code, output: run.output })) };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  return run;
}

async function startUp(...args: string[]) {
  const run = countersign('up', ...args);
  await expect.poll(() => run.output.includes('is ready') || run.child.exitCode !== null, SOON).toBe(true);
  expect(run.output).toContain('Countersign is ready');
  return run;
}

const readAccess = async (): Promise<Access> => JSON.parse((await countersign('env', '--json').ended).output);
const pids = (): Record<string, number> =>
  existsSync(join(dataDir, 'pids.json')) ? JSON.parse(readFileSync(join(dataDir, 'pids.json'), 'utf8')) : {};
const running = (processes: Record<string, number>) =>
  Object.keys(processes).filter((name) => birthOf(processes[name]));

const api = () => httpApi(access.url, access.token);
const ticketStatus = async () => (await api().ticket('OPS-1')).status;

let up: ReturnType<typeof countersign>;
let access: Access;

afterAll(async () => {
  const left = started.filter((child) => child.exitCode === null && child.signalCode === null);
  for (const child of left) child.kill();
  await Promise.all(left.map((child) => once(child, 'close')));
  rmSync(home, { recursive: true });
});

it('says how to start when nothing runs', async () => {
  expect(await countersign('env').ended).toEqual({ code: 1, output: expect.stringContaining('`countersign up`') });
});

it.each([
  ['--port', '70000', 2, 'from 0 to 65535'],
  ['--public-url', 'example.com', 2, 'whole address'],
  ['--data-dir', join(PROGRAM, 'data'), 1, 'Cannot keep data'],
])('refuses %s %s', async (option, value, code, cause) => {
  expect(await countersign('up', option, value).ended).toEqual({ code, output: expect.stringContaining(cause) });
});

it('stops cleanly in the middle of starting', async () => {
  const run = countersign('up', '--port', '0');
  await expect.poll(() => pids().nats, SOON).toBeDefined();
  const before = pids();
  run.child.kill('SIGINT');
  expect((await run.ended).code).toBe(0);
  expect([running(before), pids()]).toEqual([[], {}]);
});

it('refuses a port that is taken', async () => {
  const occupant = createServer().listen(0, '127.0.0.1');
  await once(occupant, 'listening');
  const { port } = occupant.address() as AddressInfo;
  const result = await countersign('up', '--port', String(port)).ended.finally(() => occupant.close());
  expect(result).toEqual({ code: 1, output: expect.stringContaining(`Port ${port} is taken`) });
  expect(pids()).toEqual({});
});

it('runs each service as a process with a log, and `env` waits for them', async () => {
  up = countersign('up', '--port', '0');
  await expect.poll(() => pids().up, SOON).toBe(up.child.pid);
  access = await readAccess();
  expect((await fetch(`${access.url}/readyz`)).status).toBe(200);
  expect(running(pids()).sort()).toEqual(['up', 'postgres', 'nats', ...SERVICE_NAMES].sort());
  for (const name of SERVICE_NAMES) expect(readFileSync(join(dataDir, 'logs', `${name}.log`), 'utf8')).toContain(name);
  expect((await countersign('env').ended).output).toContain(`export COUNTERSIGN_TOKEN=${access.token}\n`);
});

it('prints a link that signs the admin in to the console', async () => {
  await expect.poll(() => up.output, SOON).toContain(`${access.url}/sign-in#`);
  const body = JSON.stringify({ code: /#(\S+)/.exec(up.output)![1] });
  const answer = await fetch(`${access.url}/session`, {
    method: 'POST',
    headers: { 'x-requested-with': 'countersign' },
    body,
  });
  expect(await answer.json()).toMatchObject({ caller: { id: 'admin' } });
});

it("takes a dispatch over a source's own broker login", async () => {
  for (const id of ['bot', 'li']) await api().ok('POST', '/v1/actors', { id, kind: 'agent' });
  const { nats_url } = await api().ok('POST', '/v1/actors', { id: 'crm', kind: 'system' });
  const nats = await connect(brokerOptions(nats_url));
  const answers = await jetstream(nats).consumers.get('COUNTERSIGN_RESULTS_crm');
  const dispatch = { type: 'dispatch', task_code: 'OPS-1', title: '整理周报', executor: 'bot', acceptor: 'li' };
  await jetstream(nats).publish('countersign.in.crm', JSON.stringify(dispatch));
  expect((await answers.next())?.json()).toMatchObject([{ outcome: 'created', task_code: 'OPS-1' }]);
  await nats.close();
});

it('refuses a second `up` on the folder', async () => {
  const output = expect.stringContaining(`already running on ${dataDir} (process ${up.child.pid})`);
  expect(await countersign('up').ended).toEqual({ code: 1, output });
  expect(await readAccess()).toEqual(access);
});

it.each(['task-service', 'nats', 'postgres'])('starts %s again after `kill -9`', async (name) => {
  process.kill(pids()[name], 'SIGKILL');
  await expect.poll(() => up.output, SOON).toContain(`${name} is running again`);
  await expect.poll(ticketStatus, SOON).toBe('dispatched');
});

it('comes back from its own `kill -9` with the same data and addresses', async () => {
  const before = pids();
  up.child.kill('SIGKILL');
  await up.ended;
  up = await startUp('--single-process');
  expect(running(before)).toEqual([]);
  expect(running(pids()).sort()).toEqual(['nats', 'postgres', 'services', 'up']);
  expect(await readAccess()).toEqual(access);
  expect(await ticketStatus()).toBe('dispatched');
});

it('leaves no child behind after `kill -9`, even with no later start', async () => {
  const before = pids();
  up.child.kill('SIGKILL');
  await expect.poll(() => running(before), SOON).toEqual([]);
});

it('leaves nothing running after SIGTERM', async () => {
  up = await startUp('--single-process');
  const before = pids();
  up.child.kill('SIGTERM');
  expect((await up.ended).code).toBe(0);
  expect(running(before)).toEqual([]);
  expect(readFileSync(join(dataDir, 'logs', 'postgres.log'), 'utf8')).toMatch(/database system is shut down\n$/);
  expect((await countersign('env').ended).code).toBe(1);
});
