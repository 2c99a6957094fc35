// Reads, claims, verify and export on a large ledger. docs/performance.md gives the method and the current figures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PROGRAM, startSystem } from '../support/system.ts';
import { codeOf, executorOf, fillLedger, poolOf } from './fill-ledger.ts';

const { values: options } = parseArgs({
  options: { tickets: { type: 'string', default: '1000000' }, samples: { type: 'string', default: '1000' } },
});
const [tickets, samples] = [Number(options.tickets), Number(options.samples)];
const WARM_UPS = 50;

/** One request at a time, over HTTP. Each must find something. */
async function latency(name: string, request: (n: number) => Promise<unknown>, count = samples) {
  const times: number[] = [];
  for (let n = count < WARM_UPS ? 0 : -WARM_UPS; n < count; n++) {
    const start = performance.now();
    if (!(await request(n + WARM_UPS))) throw new Error(`${name} found nothing`);
    if (n >= 0) times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor(times.length * share)]!.toFixed(1);
  console.log(`${name}: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms (load average ${loadavg()[0]!.toFixed(0)})`);
}

function residentMb(pid: number | undefined): number {
  const status = existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/status`, 'utf8') : '';
  return Math.round(Number(/^VmRSS:\s+(\d+)/m.exec(status)?.[1] ?? 0) / 1024);
}

/** Runs a command, and shows the peak memory of each quarter of its time. Flat memory gives four like figures. */
async function streaming(...args: string[]) {
  const env = { ...process.env, COUNTERSIGN_URL: system.url, COUNTERSIGN_TOKEN: system.token };
  const start = performance.now();
  const child = spawn(process.execPath, [PROGRAM, ...args], { env, cwd: system.home, stdio: 'inherit' });
  const readings: number[][] = [];
  const timer = setInterval(
    () => readings.push([residentMb(child.pid), residentMb(system.stack.services[0]?.pid)]),
    100,
  );
  const [code] = await once(child, 'exit');
  clearInterval(timer);
  if (code !== 0) throw new Error(`${args.join(' ')} failed`);
  const quarter = (n: number) => readings.slice((n * readings.length) / 4, ((n + 1) * readings.length) / 4);
  const peaks = (who: number) => [0, 1, 2, 3].map((n) => Math.max(0, ...quarter(n).map((mb) => mb[who]!))).join('/');
  const seconds = ((performance.now() - start) / 1000).toFixed(0);
  console.log(`${args.join(' ')}: ${seconds} s; MB by quarter: command ${peaks(0)}, services ${peaks(1)}`);
}

const system = await startSystem();
try {
  const { lead, bots } = await fillLedger(system, tickets, (done) => {
    if (done % 100_000 === 0) console.error(`${done} tickets at ${process.uptime().toFixed(0)} s`);
  });
  const finds = async (path: string) => (await lead.get(path)).items.length > 0;
  const list = (name: string, query: (n: number) => string, count?: number) =>
    latency(`page ${name}`, (n) => finds(`/v1/tasks?${query(n)}`), count);

  await latency('get', (n) => lead.ticket(codeOf((n * 7919) % tickets)));
  await latency('inbox', () => finds('/v1/inbox'));
  await list('by status', (n) => `status=${['blocked', 'submitted', 'in_progress', 'accepted'][n % 4]}`);
  await list('by owner', () => 'owner=lead');
  await list('by owner and status', () => 'owner=lead&status=blocked');
  await list('open', () => 'open=true');
  await list('by executor', (n) => `executor=${executorOf(n)}`);
  await list('by pool and status', (n) => `pool=${poolOf(n)}&status=dispatched`);
  await list('by label', (n) => `label=project-${n % 200}`);
  await list('by a common word', () => `q=${encodeURIComponent('周报')}`);
  await list('by a word of the oldest ticket', () => `q=${encodeURIComponent('BULK-0')}`, 3);
  await latency(
    'claim',
    async (n) => (await bots[n % bots.length]!.ok('POST', '/v1/tasks/claim', {})).seq,
    Math.min(samples, Math.floor(tickets / 500)),
  );

  await streaming('audit', 'checkpoint', 'checkpoint.jsonl');
  await streaming('verify');
  await streaming('audit', 'export', join(system.home, 'export.jsonl'));
  await streaming('audit', 'verify', 'export.jsonl', '--checkpoint', 'checkpoint.jsonl');
} finally {
  await system.stop();
}
