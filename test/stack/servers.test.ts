import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startServers, type Servers } from '@countersign/cli/stack';
import { brokerOptions } from '@countersign/messaging';

const home = mkdtempSync(join(tmpdir(), 'countersign-'));
const dataDir = join(home, '数据 folder');
let servers: Servers;

beforeAll(async () => {
  servers = await startServers({ dataDir });
});

afterAll(async () => {
  await servers?.stop();
  rmSync(home, { recursive: true });
});

async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

async function withStreams<T>(use: (manager: Awaited<ReturnType<typeof jetstreamManager>>) => Promise<T>) {
  const nats = await connect(brokerOptions(servers.natsUrl));
  return use(await jetstreamManager(nats)).finally(() => nats.close());
}

it('gives the services a durable, case-folding database and no superuser', async () => {
  expect(
    await query(
      servers.serviceDatabaseUrl,
      `select lower('ÄПΩ周报') as folded, current_setting('is_superuser') as superuser, current_setting('fsync') as fsync,
        current_setting('synchronous_commit') as commit, current_setting('countersign.secret_key_file') as key`,
    ),
  ).toEqual([{ folded: 'äпω周报', superuser: 'off', fsync: 'on', commit: 'on', key: servers.secretKeyFile }]);
  expect(await query(servers.databaseUrl, 'show is_superuser')).toEqual([{ is_superuser: 'on' }]);
});

it('lets nobody in without the generated passwords, which only the owner can read', async () => {
  const withWrongPassword = (url: string) => url.replace(/:\w+@/, ':wrong@');
  await expect(query(withWrongPassword(servers.databaseUrl), 'select 1')).rejects.toThrow('authentication failed');
  await expect(connect(brokerOptions(withWrongPassword(servers.natsUrl)))).rejects.toThrow('Authorization');
  await expect(connect({ servers: new URL(servers.natsUrl).host })).rejects.toThrow('Authorization');
  for (const name of ['.', 'stack.json', 'secret.key', 'nats.conf']) {
    expect(statSync(join(dataDir, name)).mode & 0o077, name).toBe(0);
  }
});

it('refuses a second user of the folder', async () => {
  await expect(startServers({ dataDir })).rejects.toThrow(`already running on ${dataDir}`);
});

it('keeps data and addresses through a kill, and through a stop', async () => {
  await query(servers.serviceDatabaseUrl, 'create table kept as select 7 as n');
  await withStreams(({ streams }) => streams.add({ name: 'KEPT', subjects: ['kept'] }));
  for (const server of [servers.postgres, servers.nats]) {
    await server.kill();
    await server.start();
  }
  const before = servers;
  await servers.stop();
  servers = await startServers({ dataDir });
  expect([servers.databaseUrl, servers.natsUrl]).toEqual([before.databaseUrl, before.natsUrl]);
  expect(await query(servers.serviceDatabaseUrl, 'select n from kept')).toEqual([{ n: 7 }]);
  expect((await withStreams(({ streams }) => streams.info('KEPT'))).config.subjects).toEqual(['kept']);
});

it('never opens a folder with another major version, and says what to install', async () => {
  await servers.stop();
  const versionFile = join(dataDir, 'postgres', 'PG_VERSION');
  writeFileSync(versionFile, '3\n');
  await expect(startServers({ dataDir, say() {} })).rejects.toThrow(
    /PostgreSQL 3, which made.*install postgresql[-@]3$/s,
  );
  expect(readFileSync(versionFile, 'utf8')).toBe('3\n');
});
