// A steady load on one stack, and a verdict on whether anything but the record grows. See docs/reliability.md.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { cpuMs, quantile, total } from '../bench/usage.ts';
import { PROGRAM, startSystem, until } from '../support/index.ts';
import { NOISE, readGauges } from './gauges.ts';
import { setUpLoad } from './load.ts';

const SAMPLES = 90;
const RISE_MAX = 0.05;

const { values: options } = parseArgs({ options: { minutes: { type: 'string', default: '30' } } });
const seconds = Number(options.minutes) * 60;

// A copy, so that a build during the run does not take away the files that it has yet to load.
const copy = mkdtempSync(join(tmpdir(), 'countersign-soak-'));
cpSync(dirname(PROGRAM), copy, { recursive: true });
writeFileSync(join(copy, 'package.json'), '{"type":"module"}');
const system = await startSystem({ program: join(copy, 'countersign.js') });
const stop = () => system.stop().then(() => rmSync(copy, { recursive: true }));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void stop().then(() => process.exit(130)));

const load = await setUpLoad(system);
const faults: string[] = [];
const samples: Record<string, number>[] = [];
const inFlight: Promise<unknown>[] = [];
const [start, cpuBefore] = [Date.now(), total(cpuMs())];
for (let second = 0; second < seconds; second++) {
  inFlight.push(load.second(second).catch((error: Error) => faults.push(`a request failed: ${error.message}`)));
  if (samples.length <= (second / seconds) * SAMPLES) {
    samples.push(await readGauges(system));
    const memory = Object.entries(samples.at(-1)!).filter(([name]) => name.startsWith('memory'));
    console.error(`${second} s  ${memory.map(([name, mb]) => `${name}: ${mb.toFixed(0)}`).join('; ')}`);
  }
  await sleep(Math.max(start + (second + 1) * 1000 - Date.now(), 0));
}
await Promise.all(inFlight);
const cores = (total(cpuMs()) - cpuBefore) / (Date.now() - start);
await system.admin.ok('PUT', '/v1/schedules/clock', {
  cron: '0 0 29 2 *',
  timezone: 'UTC',
  title: 'Stopped',
  template: 'Stopped',
  channels: ['site'],
});
const stats = await until(() => system.admin.get('/v1/stats').then((books) => books.in_flight === 0 && books));
const [{ count: tickets }] = await system.sql('select count(*) from ledger.task');
faults.push(...system.logs().flatMap(({ level, msg }) => (['error', 'fatal'].includes(level) ? `logged: ${msg}` : [])));
if (stats.failed + stats.missed > 0) faults.push(`runs failed or were missed: ${JSON.stringify(stats)}`);
await load.stop();
await stop();

console.log(`${options.minutes} minutes, ${tickets} tickets, ${stats.success} deliveries, ${cores.toFixed(2)} cores.`);
console.log('The median of each third of the run; the first is for warming up:');
for (const name of Object.keys(samples.at(-1)!)) {
  const thirds = [0, 1, 2].map((third) => {
    const part = samples.slice((third * samples.length) / 3, ((third + 1) * samples.length) / 3);
    const values = part.map((sample) => sample[name] ?? 0);
    return quantile(values, 0.5);
  });
  const grows = thirds[2]! > thirds[1]! * (1 + RISE_MAX) + NOISE[name.split(', ').at(-1)!]!;
  if (grows) faults.push(`grows: ${name}`);
  if (grows || Math.max(...thirds) > (name.endsWith('MB') ? 1 : 10))
    console.log(`  ${name.padEnd(56)}${thirds.map((value) => value.toFixed(0).padStart(8)).join('')}`);
}
for (const fault of new Set(faults)) console.log(`BROKEN  ${fault}`);
if (faults.length === 0) console.log('Nothing but the record grew.');
process.exit(faults.length === 0 ? 0 : 1);
