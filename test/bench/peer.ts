import assert from 'node:assert/strict';
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startServers } from '@countersign/cli/stack';
import { nextMessage, startReceiver, TEXT, tunePostgres, type Entrant } from './arena.ts';
import { timed } from './usage.ts';

const PEERS = join(import.meta.dirname, 'peers');

export function installPeers() {
  execFileSync('npm', ['install', '--no-package-lock', '--no-audit', '--no-fund', '--prefer-offline', '--silent'], {
    cwd: PEERS,
    stdio: 'inherit',
  });
}

/** `shards` is the number of processes, each with its share of the work. */
export async function startPeer(peer: string, chain: 'lifecycle' | 'delivery', shards = 1): Promise<Entrant> {
  const home = mkdtempSync(join(tmpdir(), 'countersign-'));
  const servers = await startServers({ dataDir: join(home, 'data') });
  await tunePostgres(servers);
  await servers.nats.stop();
  const receiver = await startReceiver();
  const { databaseUrl } = servers;
  const children: ReturnType<typeof fork>[] = [];
  for (let shard = 0; shard < shards; shard++) {
    const world = JSON.stringify({ peer, shard, shards, databaseUrl, receiver: receiver.url, text: TEXT });
    children.push(fork(join(PEERS, 'main.js'), [world], { execArgv: [] }));
    await nextMessage(children.at(-1)!);
  }
  const database = new pg.Client(databaseUrl);
  await database.connect();
  let done = 0;

  async function work(count: number, perSecond?: number): Promise<number[]> {
    const request = { chain, prefix: `B${done}`, count: count / shards, perSecond };
    done += count;
    return (await Promise.all(children.map((child) => (child.send(request), nextMessage(child))))).flat();
  }

  async function check() {
    const lastSteps = peer === 'dbos' ? `dbos.workflow_status where status = 'SUCCESS'` : 'audit where step = 3';
    assert.equal((await database.query(`select count(*)::int from ${lastSteps}`)).rows[0].count, done);
    if (chain === 'delivery') assert.equal((await receiver.tally()).distinct, done);
  }

  return {
    throughput: (count) => timed(() => work(count)).finally(check),
    latencies: (count, perSecond) => work(count, perSecond).finally(check),
    async stop() {
      await Promise.all(children.map((child) => (child.disconnect(), once(child, 'exit'))));
      receiver.stop();
      await database.end();
      await servers.stop();
      rmSync(home, { recursive: true });
    },
  };
}
