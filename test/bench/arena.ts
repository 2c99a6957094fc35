import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pg from 'pg';
import type { Servers } from '@countersign/cli/stack';
import type { Timing } from './usage.ts';

export const TEXT = 'Nothing is done until someone else says so, with evidence. '.repeat(17).trim();

/** Every contestant gets these. `fsync` and `synchronous_commit` stay on. */
const POSTGRES_SETTINGS = { shared_buffers: '512MB', max_wal_size: '4GB', jit: 'off' };

/** A contestant that is running, on servers of its own. Each method checks its results, and throws if one is wrong. */
export interface Entrant {
  /** Does `count` units as fast as it can. Where clients wait for answers, `backlog` multiplies their number. */
  throughput(count: number, backlog?: number): Promise<Timing>;
  /** Does `count` deliveries at a steady rate, and gives the milliseconds that each took. */
  latencies(count: number, perSecond: number): Promise<number[]>;
  stop(): Promise<void>;
}

export async function tunePostgres({ databaseUrl, postgres }: Servers) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  for (const [name, value] of Object.entries(POSTGRES_SETTINGS))
    await client.query(`alter system set ${name} = '${value}'`);
  await client.end();
  await postgres.stop();
  await postgres.start();
}

export async function nextMessage(child: ChildProcess) {
  const done = new AbortController();
  const died = once(child, 'exit', done).then(() => Promise.reject(new Error(`${child.spawnargs[1]} ended early`)));
  return (await Promise.race([once(child, 'message', done), died]).finally(() => done.abort()))[0];
}

export async function startReceiver() {
  const child = fork(join(import.meta.dirname, 'receiver.js'), { execArgv: [] });
  const url: string = await nextMessage(child);
  const tally = (): Promise<{ posts: number; lookUps: number; distinct: number }> => (
    child.send('tally'),
    nextMessage(child)
  );
  return { url, tally, stop: () => child.disconnect() };
}
