// Real processes under faults, then an independent check of every promise. docs/reliability.md says how to read it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { quantile } from '../bench/usage.ts';
import { PROGRAM } from '../support/system.ts';
import { until } from '../support/until.ts';
import { check } from './checker.ts';
import { connectClients } from './clients.ts';
import { startCluster } from './cluster.ts';
import { FAULTS, installDiskSwitch } from './faults.ts';
import { plant } from './planted.ts';
import { seeded } from './random.ts';
import { RUNS_PER_SLOT, setUpWorkload } from './workload.ts';

const RECOVERY_PATIENCE_MS = 180_000;
const TICKETS_PER_BATCH = 100;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    tickets: { type: 'string', default: '5000' },
    deliveries: { type: 'string', default: '500' },
    faults: { type: 'string', default: String(Object.keys(FAULTS).length) },
    /** A pattern for the kinds of fault to use. */
    only: { type: 'string', default: '' },
    plant: { type: 'string' },
  },
});

const home = mkdtempSync(join(tmpdir(), 'countersign-chaos-'));
const crashes: string[] = [];
const cluster = await startCluster(home, options.plant ? plant(options.plant, home) : PROGRAM, (name) =>
  crashes.push(name),
);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void cluster.stop().then(() => process.exit(130)));

function inTime<Value>(what: string, work: Promise<Value>): Promise<Value> {
  const late = sleep(RECOVERY_PATIENCE_MS, undefined, { ref: false }).then(() =>
    Promise.reject(new Error(`Stuck: ${what}`)),
  );
  return Promise.race([work, late]);
}

async function run(): Promise<Map<string, string[]>> {
  await cluster.ready();
  await installDiskSwitch(cluster);
  const clients = await connectClients(cluster);
  const workload = await setUpWorkload(clients, cluster.token, seeded(options.seed, 'workload'));
  const random = seeded(options.seed, 'faults');
  const kinds = Object.keys(FAULTS).filter((kind) => new RegExp(options.only).test(kind));
  const faultCount = Number(options.faults);
  const plan = Array.from({ length: Math.ceil(faultCount / kinds.length) }, () => random.shuffle(kinds))
    .flat()
    .slice(0, faultCount);
  const recoveries = new Map(kinds.map((kind) => [kind, [] as number[]]));
  const inFlight: Promise<unknown>[] = [];

  /** One fault's share of the load, spread over the moments before and after it strikes. */
  function load() {
    const spread = (count: number, work: () => Promise<unknown>) =>
      Promise.all(
        Array.from({ length: Math.ceil(count / faultCount) }, () => sleep(random.between(0, 1500)).then(work)),
      );
    return Promise.all([
      spread(Number(options.tickets) / TICKETS_PER_BATCH, () => workload.tickets(TICKETS_PER_BATCH)),
      spread(Number(options.deliveries) / RUNS_PER_SLOT, () => workload.slot()),
    ]);
  }

  /** A new ticket goes through its life over NATS, and a new post comes to an end. */
  async function serveAgain() {
    const hasEnded = (code: string) =>
      cluster.sql(`select from ledger.task where task_code = $1 and status in ('accepted', 'returned')`, [code]);
    const post = workload
      .slot('probe')
      .then(([code]) => until(async () => (await hasEnded(code!)).length > 0, RECOVERY_PATIENCE_MS));
    await Promise.all([workload.tickets(1, 'nats'), post]);
  }

  await workload.clock(true);
  for (const [index, kind] of plan.entries()) {
    inFlight.push(load().catch((error: Error) => crashes.push(`a client: ${error.message}`)));
    await sleep(random.between(300, 1200));
    await FAULTS[kind]!(cluster, random);
    const mendedAt = Date.now();
    await inTime(`no recovery from "${kind}"`, serveAgain());
    recoveries.get(kind)!.push((Date.now() - mendedAt) / 1000);
    console.error(
      `${index + 1}/${faultCount}  ${kind}: serving again after ${recoveries.get(kind)!.at(-1)!.toFixed(1)} s`,
    );
  }
  await inTime('commands were never answered', Promise.all(inFlight));
  await workload.clock(false);

  const isQuiet = async () => (await workload.admin('GET', '/v1/stats')).in_flight === 0;
  await until(async () => (await isQuiet()) && (await sleep(3000).then(isQuiet)), 2 * RECOVERY_PATIENCE_MS);
  await catchUpOnEvents(clients, workload);

  console.log(
    `\nSeed ${options.seed}: ${workload.stories.size} tickets, ${workload.promisedRuns.size} triggered deliveries, ${faultCount} faults.`,
  );
  console.log('Seconds from the end of a fault until a new ticket and a new post are through (count, median, worst):');
  for (const [kind, seconds] of recoveries) {
    if (seconds.length > 0)
      console.log(
        `  ${kind.padEnd(26)} ${String(seconds.length).padStart(3)} ${[0.5, 1].map((share) => quantile(seconds, share).toFixed(1).padStart(6)).join('')}`,
      );
  }
  return check(cluster, clients, workload);
}

/** A listener misses what is published while it is cut off, or into a store that is then wiped. The remedy is a rewind. */
async function catchUpOnEvents(
  { published }: Awaited<ReturnType<typeof connectClients>>,
  { admin }: Awaited<ReturnType<typeof setUpWorkload>>,
) {
  const before = published.length;
  const { events } = await admin('POST', '/v1/events/rewind', { cursor: '0' });
  await until(() => published.length >= before + events, RECOVERY_PATIENCE_MS);
  await until(async () => (await cluster.sql('select from ledger.outbox limit 1')).length === 0);
}

const violations = await run().catch((error: Error) => new Map([['the system recovers', [error.message]]]));
if (crashes.length > 0) violations.set('nothing crashes', crashes);
await cluster.stop();
for (const [promise, cases] of violations)
  console.log(`BROKEN  ${promise}: ${cases.length}, such as ${cases.slice(0, 3).join('; ')}`);
const asExpected = violations.size > 0 === Boolean(options.plant);
if (violations.size === 0) console.log('Every promise held.');
if (asExpected) rmSync(home, { recursive: true });
else console.log(`The logs and data are in ${home}.`);
process.exit(asExpected ? 0 : 1);
