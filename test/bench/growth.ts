// Whether the rates hold with ten times the backlog, and on a large ledger. docs/performance.md has the figures.
import { parseArgs } from 'node:util';
import { startSystem } from '../support/system.ts';
import { tunePostgres, type Entrant } from './arena.ts';
import { deliveries } from './deliveries.ts';
import { lifecycles } from './lifecycles.ts';

const { values: options } = parseArgs({ options: { scale: { type: 'string', default: '1' } } });
const [LIFECYCLES, DELIVERIES, LARGE_LEDGER] = [50_000, 10_000, 1_000_000].map((n) => n * Number(options.scale));

/** Prints the rate, and its share of `usual`. Memory leaves out PostgreSQL, whose cache fills up to its setting. */
async function rate(name: string, entrant: Entrant, count: number, { usual = 0, backlog = 1 } = {}) {
  const { ms, servicesMb } = await entrant.throughput(count, backlog);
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
await rate('deliveries, ten times as many at once', posts, 10 * DELIVERIES, { usual: usualDeliveries });
await posts.stop();

const system = await freshSystem();
const tickets = await lifecycles(system, { transport: 'nats', batch: 500, clients: 12 });
await tickets.throughput(LIFECYCLES / 5);
const usual = await rate('lifecycles', tickets, LIFECYCLES);
await rate('lifecycles, ten times as many at once', tickets, 10 * LIFECYCLES, { usual, backlog: 10 });
await tickets.throughput(LARGE_LEDGER - 11.2 * LIFECYCLES);
// What autovacuum would have done in the months that such a ledger takes to grow.
await system.sql('vacuum analyze');
await rate('lifecycles on the large ledger', tickets, LIFECYCLES, { usual });
const postsOnLarge = await deliveries({ ...system, stop: () => tickets.stop() });
await postsOnLarge.throughput(DELIVERIES / 5);
await rate('deliveries on the large ledger', postsOnLarge, DELIVERIES, { usual: usualDeliveries });
await postsOnLarge.stop();
