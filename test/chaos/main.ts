// Real processes under faults, then an independent check of every promise. docs/reliability.md says how to read it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { quantile } from '../bench/usage.ts';
import { PROGRAM } from '../support/system.ts';
import { until } from '../support/until.ts';
import { check, type Scene, type Violations } from './checker.ts';
import { connectClients } from './clients.ts';
import { startCluster } from './cluster.ts';
import { readEventStream } from './event-stream.ts';
import { FAULTS, installDiskSwitch } from './faults.ts';
import { plant, PLANTED } from './planted.ts';
import { RUNS_PER_SLOT, setUpPosts } from './posts.ts';
import { seeded } from './random.ts';
import { setUpTickets } from './tickets.ts';

const CHECK_PATIENCE_MS = 180_000;
const TICKETS_PER_BATCH = 100;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    tickets: { type: 'string', default: '5000' },
    deliveries: { type: 'string', default: '500' },
    faults: { type: 'string', default: String(Object.keys(FAULTS).length) },
    /** A pattern for the kinds of fault to use. */
    only: { type: 'string', default: '' },
    /** Seconds to wait for recovery from a fault. */
    patience: { type: 'string', default: '180' },
    plant: { type: 'string' },
  },
});

const faultCount = Number(options.faults);
const patienceMs = Number(options.patience) * 1000;
const random = seeded(options.seed, 'faults');
const home = mkdtempSync(join(tmpdir(), 'countersign-chaos-'));
const crashes: string[] = [];
const cluster = await startCluster(home, options.plant ? plant(options.plant, home) : PROGRAM, (name) =>
  crashes.push(name),
);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void cluster.stop().then(() => process.exit(130)));

function inTime<Value>(what: string, work: Promise<Value>, limitMs = patienceMs): Promise<Value> {
  const late = sleep(limitMs, undefined, { ref: false }).then(() => Promise.reject(new Error(`Stuck: ${what}`)));
  return Promise.race([work, late]);
}

/** A run that gets stuck is checked all the same, since a broken promise is the likely cause. */
async function run(violations: Violations) {
  const scene = await setScene();
  await strikeAndSettle(scene).catch((error: Error) => violations.set('the system recovers', [error.message]));
  await inTime('the checker got no answer', check(scene, violations.size === 0, violations), CHECK_PATIENCE_MS);
}

async function strikeAndSettle(scene: Scene) {
  const recoveries = new Map<string, number[]>(Object.keys(FAULTS).map((kind) => [kind, []]));
  const loads: Promise<unknown>[] = [];
  await scene.posts.setClock(true);
  for (const [index, kind] of planFaults().entries()) {
    loads.push(load(scene).catch((error: Error) => crashes.push(`a client: ${error.message}`)));
    await sleep(random.between(300, 1200));
    await FAULTS[kind]!(cluster, random);
    const mendedAt = Date.now();
    await inTime(`no recovery from "${kind}"`, serveAgain(scene));
    const seconds = (Date.now() - mendedAt) / 1000;
    recoveries.get(kind)!.push(seconds);
    console.error(`${index + 1}/${faultCount}  ${kind}: serving again after ${seconds.toFixed(1)} s`);
    // Now, since the next fault may wipe it.
    await until(scene.stream.catchUp, patienceMs);
  }
  await inTime('commands were never answered', Promise.all(loads));
  await inTime('the clock could not be stopped', scene.posts.setClock(false));
  await settle(scene);
  await printFigures(scene, recoveries);
}

async function setScene(): Promise<Scene> {
  await cluster.ready();
  await installDiskSwitch(cluster);
  const clients = await connectClients(cluster);
  const tickets = await setUpTickets(clients, seeded(options.seed, 'tickets'));
  const posts = await setUpPosts(clients, seeded(options.seed, 'posts'), faultCount);
  return { cluster, clients, tickets, posts, stream: readEventStream(clients, cluster) };
}

/** Each kind once, in a random order, before any comes again. */
function planFaults(): string[] {
  const kinds = Object.keys(FAULTS).filter((kind) => new RegExp(options.only).test(kind));
  const rounds = Array.from({ length: Math.ceil(faultCount / kinds.length) }, () => random.shuffle(kinds));
  return rounds.flat().slice(0, faultCount);
}

/** One fault's share of the load, spread over the moments before and after it strikes. */
function load({ tickets, posts }: Scene) {
  const spread = (count: number, work: () => Promise<unknown>) =>
    Array.from({ length: Math.ceil(count / faultCount) }, () => sleep(random.between(0, 1500)).then(work));
  return Promise.all([
    ...spread(Number(options.tickets) / TICKETS_PER_BATCH, () => tickets.batch(TICKETS_PER_BATCH)),
    ...spread(Number(options.deliveries) / RUNS_PER_SLOT, posts.receiverSlot),
    ...spread(faultCount, posts.platformSlot),
  ]);
}

/** A new ticket goes through its life over NATS, and a new post comes to an end. */
async function serveAgain({ tickets, posts }: Scene) {
  const ended = `select from ledger.task where task_code = any($1) and status in ('accepted', 'returned')`;
  const awaitEnd = (codes: string[]) => until(async () => (await cluster.sql(ended, [codes])).length > 0, patienceMs);
  await Promise.all([tickets.probe(), posts.probe().then(awaitEnd)]);
}

/** Waits until no run is in flight, and the clients have heard every event. */
async function settle({ clients: { admin, published }, stream }: Scene) {
  const isQuiet = async () => (await admin('GET', '/v1/stats')).in_flight === 0;
  const staysQuiet = async () => (await isQuiet()) && (await sleep(3000).then(isQuiet));
  await inTime('runs are still in flight', until(staysQuiet, Infinity), 2 * patienceMs);
  await until(stream.catchUp, patienceMs);
  // A listener misses what is published while it is cut off, or into a store that is then wiped. The remedy is a rewind.
  const before = published.length;
  const { events } = await inTime('the rewind was never answered', admin('POST', '/v1/events/rewind', { cursor: '0' }));
  await until(() => published.length >= before + events, patienceMs);
  await until(async () => (await cluster.sql('select from ledger.outbox limit 1')).length === 0);
}

async function printFigures({ tickets, posts, stream }: Scene, recoveries: Map<string, number[]>) {
  const counts = `${tickets.stories.size} tickets, ${posts.promised.size} triggered deliveries, ${faultCount} faults`;
  console.log(`\nSeed ${options.seed}: ${counts}; ${stream.events.length} events read in their published order.`);
  console.log('Runs on each kind of site (count, confirmed):');
  const sites = await cluster.sql(`
    select substring(task_code from '([a-z-]+?)(?:-\\d+)?$') as site, count(*), count(*) filter (where status = 'accepted') as confirmed
    from ledger.task where task_code like 'run:%' group by 1 order by 1`);
  const printRow = (name: string, ...figures: unknown[]) =>
    console.log(`  ${name.padEnd(26)}${figures.map((figure) => String(figure).padStart(7)).join('')}`);
  for (const { site, count, confirmed } of sites) printRow(site, count, confirmed);
  console.log('Seconds from the end of a fault until a new ticket and a new post are through (count, median, worst):');
  for (const [kind, seconds] of recoveries)
    if (seconds.length > 0)
      printRow(kind, seconds.length, ...[0.5, 1].map((share) => quantile(seconds, share).toFixed(1)));
}

const violations: Violations = new Map();
await run(violations).catch((error: Error) => violations.set('the run can be checked', [error.message]));
if (crashes.length > 0) violations.set('nothing crashes', crashes);
await cluster.stop();
for (const [promise, cases] of violations)
  console.log(`BROKEN  ${promise}: ${cases.length}, such as ${cases.slice(0, 3).join('; ')}`);
if (violations.size === 0) console.log('Every promise held.');
const toBreak = options.plant && PLANTED[options.plant]!.breaks;
const asExpected = toBreak ? violations.has(toBreak) : violations.size === 0;
if (toBreak) console.log(`The checker ${asExpected ? 'caught' : 'MISSED'} the planted bug, which breaks "${toBreak}".`);
if (asExpected) rmSync(home, { recursive: true });
else console.log(`The logs and data are in ${home}.`);
process.exit(asExpected ? 0 : 1);
