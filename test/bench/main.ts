// Countersign beside its peers, interleaved in one run. docs/performance.md gives the method and the current figures.
import { parseArgs } from 'node:util';
import { startSystem } from '../support/system.ts';
import { tunePostgres, type Entrant } from './arena.ts';
import { deliveries } from './deliveries.ts';
import { lifecycles, type Interface } from './lifecycles.ts';
import { installPeers, startPeer } from './peer.ts';
import { quantile, total } from './usage.ts';

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    /** A pattern for the rows to run, such as `delivery.*countersign`. */
    only: { type: 'string', default: '' },
    /** Multiplies every row's count. */
    scale: { type: 'string', default: '1' },
  },
});

interface Row {
  readonly work: 'lifecycle' | 'delivery' | 'latency';
  readonly name: string;
  readonly count: number;
  readonly isPeer?: boolean;
  readonly start: () => Promise<Entrant>;
}

async function countersign(singleProcess: boolean) {
  const system = await startSystem({ singleProcess });
  await tunePostgres(system.stack.servers);
  return system;
}

function ourRows(singleProcess: boolean): Row[] {
  const name = `countersign, ${singleProcess ? 'one process' : 'six processes'}`;
  const through = (how: string, count: number, via: Interface): Row => ({
    work: 'lifecycle',
    name: `${name}, ${how}`,
    count,
    start: async () => lifecycles(await countersign(singleProcess), via),
  });
  const start = async () => deliveries(await countersign(singleProcess));
  return [
    through('NATS arrays', 50_000, { transport: 'nats', batch: 500, clients: 12 }),
    through('HTTP arrays', 50_000, { transport: 'http', batch: 500, clients: 12 }),
    through('NATS singles', 25_000, { transport: 'nats', batch: 1, clients: 4000 }),
    through('HTTP singles', 6000, { transport: 'http', batch: 1, clients: 64 }),
    { work: 'delivery', name, count: 10_000, start },
    { work: 'latency', name, count: 400, start },
  ];
}

function peerRows(name: string, lifecycleCount: number, deliveryCount: number, lifecycleShards = 1): Row[] {
  return [
    {
      work: 'lifecycle',
      name,
      isPeer: true,
      count: lifecycleCount,
      start: () => startPeer(name, 'lifecycle', lifecycleShards),
    },
    { work: 'delivery', name, isPeer: true, count: deliveryCount, start: () => startPeer(name, 'delivery') },
    { work: 'latency', name, isPeer: true, count: 400, start: () => startPeer(name, 'delivery') },
  ];
}

/** On fresh servers, after a warm-up of a fifth of the size. */
async function measure({ work, count: unscaled, start }: Row) {
  const count = Math.ceil((unscaled * Number(options.scale)) / 10) * 10;
  const entrant = await start();
  try {
    await entrant.throughput(work === 'latency' ? 1000 : count / 5);
    if (work === 'latency') {
      const latencies = await entrant.latencies(count, 20);
      return { figure: quantile(latencies, 0.99), detail: `median ${quantile(latencies, 0.5).toFixed(0)} ms` };
    }
    const { ms, cpuMs, memoryMb } = await entrant.throughput(count);
    const perUnit = (cpu: number) => ((cpu * 1000) / count).toFixed(0);
    const shares = Object.entries(cpuMs).filter(([, cpu]) => cpu > total(cpuMs) / 100);
    const detail = `${memoryMb.toFixed(0)} MB, ${perUnit(total(cpuMs))} µs CPU each (${shares.map(([name, cpu]) => `${name} ${perUnit(cpu)}`).join(', ')})`;
    return { figure: (count * 1000) / ms, detail };
  } finally {
    await entrant.stop();
  }
}

const rows = [
  ...peerRows('graphile-worker', 50_000, 10_000, 2),
  ...ourRows(false),
  ...peerRows('pg-boss', 50_000, 10_000),
  ...ourRows(true),
  ...peerRows('dbos', 2000, 2000),
]
  .filter(({ work, name }) => new RegExp(options.only, 'i').test(`${work} ${name}`))
  .sort((a, b) => a.work.localeCompare(b.work));
if (rows.some(({ isPeer }) => isPeer)) installPeers();

const show = ({ work }: Row, figure: number) =>
  work === 'latency' ? `p99 ${figure.toFixed(0)} ms` : `${figure.toFixed(0)}/s`;
const results = new Map(rows.map((row) => [row, [] as Awaited<ReturnType<typeof measure>>[]]));
for (let round = 1; round <= Number(options.rounds); round++) {
  for (const row of rows) {
    const result = await measure(row);
    results.get(row)!.push(result);
    console.error(`round ${round}  ${row.work}  ${row.name}: ${show(row, result.figure)}, ${result.detail}`);
  }
}

const median = (row: Row) =>
  results.get(row)!.toSorted((a, b) => a.figure - b.figure)[Math.floor(Number(options.rounds) / 2)]!;
console.log(
  `\nNode ${process.version}; medians of ${options.rounds}. Ratios are to the best peer, and above 1 is better.\n`,
);
for (const row of rows) {
  const { figure, detail } = median(row);
  const peers = rows.filter(({ work, isPeer }) => isPeer && work === row.work).map((peer) => median(peer).figure);
  const ratio = row.work === 'latency' ? Math.min(...peers) / figure : figure / Math.max(...peers);
  console.log(
    `${row.work.padEnd(10)} ${row.name.padEnd(42)} ${show(row, figure).padStart(11)} ${peers.length > 0 ? `${ratio.toFixed(2)}×` : ''}  ${detail}`,
  );
}
