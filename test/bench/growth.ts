// Whether the rates hold with ten times the backlog, and on a large ledger. docs/performance.md has the figures.
import { parseArgs } from 'node:util';
import { startSystem } from '../support/system.ts';
import { tunePostgres, type Entrant } from './arena.ts';
import { deliveries } from './deliveries.ts';
import { lifecycles } from './lifecycles.ts';
import { quantile, type Timing } from './usage.ts';

const { values: options } = parseArgs({ options: { scale: { type: 'string', default: '1' } } });
const [LIFECYCLES, DELIVERIES, LARGE_LEDGER] = [50_000, 10_000, 1_000_000].map((n) => n * Number(options.scale));

/** Prints the median rate, and its share of `usual`. Memory leaves out PostgreSQL, whose cache fills up to its setting. */
async function rate(name: string, entrant: Entrant, count: number, { usual = 0, backlog = 1, rounds = 3 } = {}) {
  const timings: Timing[] = [];
  while (timings.length < rounds) timings.push(await entrant.throughput(count, backlog));
  const ms = quantile(
    timings.map((timing) => timing.ms),
    0.5,
  );
  const servicesMb = Math.max(...timings.map((timing) => timing.servicesMb));
  const perSecond = (count * 1000) / ms;
  const share = usual > 0 ? ` (${((100 * perSecond) / usual).toFixed(0)}%)` : '';
  console.log(`${name.padEnd(40)} ${perSecond.toFixed(0)}/s${share}, ${servicesMb.toFixed(0)} MB in the services`);
  return perSecond;
}

async function freshSystem() {
  const system = await startSystem({ singleProcess: false });
  await tunePostgres(system.stack.servers);
  return system;
}

const posts = await deliveries(await freshSystem());
await posts.throughput(DELIVERIES / 5);
const usualDeliveries = await rate('deliveries', posts, DELIVERIES);
await rate('deliveries, ten times as many at once', posts, 10 * DELIVERIES, { usual: usualDeliveries, rounds: 1 });
await posts.stop();

const system = await freshSystem();
const tickets = await lifecycles(system, { transport: 'nats', batch: 500, clients: 12 });
await tickets.throughput(LIFECYCLES / 5);
const usual = await rate('lifecycles', tickets, LIFECYCLES);
await rate('lifecycles, ten times as many at once', tickets, 10 * LIFECYCLES, { usual, backlog: 10, rounds: 1 });
await tickets.throughput(LARGE_LEDGER - 13.2 * LIFECYCLES);
// What PostgreSQL would have done in the months that such a ledger takes to grow.
await system.sql('vacuum analyze');
await system.sql('checkpoint');
await rate('lifecycles on the large ledger', tickets, LIFECYCLES, { usual });
const postsOnLarge = await deliveries({ ...system, stop: () => tickets.stop() });
await postsOnLarge.throughput(DELIVERIES / 5);
await rate('deliveries on the large ledger', postsOnLarge, DELIVERIES, { usual: usualDeliveries });
await postsOnLarge.stop();
