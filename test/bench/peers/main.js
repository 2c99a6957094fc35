// One peer in a process of its own. The benchmark asks it for work, and is told how long each unit took.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { AUDIT_TABLE, chainsFor } from './steps.js';

const ENQUEUED_AT_ONCE = 1000;

const { peer, databaseUrl, shard, shards, ...world } = JSON.parse(process.argv[2]);
const pool = new pg.Pool({ connectionString: databaseUrl, max: 10 });
pool.on('error', console.error).on('connect', (client) => client.on('error', console.error));
await pool.query(AUDIT_TABLE);

const startedAt = new Map();
let latencies = [];
let wanted = 0;

function finished(key) {
  if (!startedAt.has(key)) return;
  latencies.push(performance.now() - startedAt.get(key));
  startedAt.delete(key);
  if (latencies.length === wanted) process.send(latencies);
}

const enqueue = await (
  await import(`./${peer}.js`)
).start({ pool, databaseUrl, chains: chainsFor(world), finished, shard, shards });

async function work({ chain, prefix, count, perSecond }) {
  [latencies, wanted] = [[], count];
  const keys = Array.from({ length: count }, (_, index) => `${prefix}-${shard}-${index}`);
  const start = performance.now();
  for (let sent = 0; sent < count;) {
    if (perSecond) await sleep(Math.max(start + (sent * 1000) / perSecond - performance.now(), 0));
    const batch = keys.slice(sent, (sent += perSecond ? 1 : ENQUEUED_AT_ONCE));
    for (const key of batch) startedAt.set(key, performance.now());
    await enqueue(chain, batch);
  }
}

process.on('message', (request) => void work(request)).on('disconnect', () => process.exit());
process.send('ready');
