// Time and CPU of each interface, on a small and a large input. docs/performance.md gives the current figures.
import { parseArgs } from 'node:util';
import { startKafkaMock } from '../support/kafka.ts';
import { startSystem } from '../support/system.ts';
import { fillLedger } from './fill-ledger.ts';
import type { Job, Setting } from './jobs/job.ts';
import { READING_JOBS } from './jobs/reading.ts';
import { KAFKA_JOBS, WRITING_JOBS } from './jobs/writing.ts';
import { endedChildrenCpuMs, timed, total } from './usage.ts';

const { values: options } = parseArgs({
  options: { only: { type: 'string', default: '' }, sizes: { type: 'string', default: '1000,50000' } },
});
const wanted = (jobs: Job[]) => jobs.filter(({ name }) => new RegExp(options.only, 'i').test(name));
const figure = (value: number) => Math.round(value).toLocaleString('en');
const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

async function measure({ name, unit, prepare }: Job, setting: Setting) {
  const { units, run, check } = await prepare(setting);
  const commandsBefore = endedChildrenCpuMs();
  const { ms, cpuMs } = await timed(run);
  const commands = endedChildrenCpuMs() - commandsBefore;
  await check?.();
  const { driver: _driver, postgres = 0, services = 0, ...rest } = cpuMs;
  const parts = { commands, services, postgres, brokers: total(rest) };
  const perUnit = [total(parts), ...Object.values(parts)].map((cpu) => figure((cpu * 1000) / units));
  row(name, figure(setting.size), `${figure(units)} ${unit}`, figure(ms), ...perUnit);
}

/** The jobs share a fresh system whose ledger starts with `tickets` tickets. */
async function measureAll(jobs: Job[], size: number, tickets: number, kafka?: Setting['kafka']) {
  if (jobs.length === 0) return;
  const system = await startSystem({ env: kafka && { KAFKA_BROKERS: kafka.address } });
  try {
    await fillLedger(system, tickets);
    for (const job of jobs) await measure(job, { system, size, kafka });
  } finally {
    await system.stop();
  }
}

row('Job', 'Size', 'Work', 'ms', 'CPU a unit, µs', 'Command', 'Services', 'PostgreSQL', 'Brokers');
row(...Array<string>(9).fill('---'));
for (const size of options.sizes.split(',').map(Number)) {
  await measureAll(wanted([...READING_JOBS, ...WRITING_JOBS]), size, size);
  const kafka = await startKafkaMock();
  await measureAll(wanted(KAFKA_JOBS), size, 0, kafka).finally(() => kafka.stop());
}
