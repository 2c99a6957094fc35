import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { freePort, startServers, type Access, type Servers } from '@countersign/cli/stack';
import { SERVICE_NAMES } from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { withDatabase } from '../../cli/src/backup/database.ts';
import { follow, httpApi, publishAs, until } from '../support/index.ts';
import { containersIn } from './containers.ts';

const PATIENCE_MS = 240_000;
const home = mkdtempSync(join(tmpdir(), 'countersign-'));
const exported: string[] = [];
const jaeger = createServer((request, response) => {
  exported.push(request.url!);
  request.resume().on('end', () => response.end());
});
let compose: Awaited<ReturnType<typeof containersIn>>;
let postgres: Servers;
let access: Access;
const running = new Map<string, ReturnType<typeof compose.start>>();

const setUp = (file: string) => readFileSync(compose.place('postgres', file), 'utf8');

/** What PostgreSQL's image does on an empty volume. */
async function setUpPostgres(url: string) {
  const password = setUp(compose.services.postgres.environment.POSTGRES_PASSWORD_FILE);
  const statements = [
    'drop database countersign with (force)',
    'drop role countersign',
    `alter role postgres password '${password}'`,
    ...setUp('/docker-entrypoint-initdb.d/countersign.sql').trim().split('\n'),
  ];
  await withDatabase(url.replace(/countersign$/, 'postgres'), async (query) => {
    for (const statement of statements) await query(statement);
  });
}

async function up(...names: string[]) {
  for (const name of names) running.set(name, compose.start(name));
  for (const name of names) {
    const container = running.get(name)!;
    await until(() => container.child.exitCode !== null || compose.isHealthy(name), PATIENCE_MS);
    expect(container.child.exitCode, container.output).toBe(null);
  }
}

async function stop(...names: string[]) {
  const containers = names.map((name) => running.get(name)!);
  for (const { child } of containers) child.kill('SIGTERM');
  for (const { ended, output } of containers) expect((await ended).code, output).toBe(0);
}

async function succeeded(ended: Promise<{ code: number; output: string }>) {
  const { code, output } = await ended;
  expect(code, output).toBe(0);
  return output;
}

const readAccess = async () => JSON.parse(await succeeded(compose.exec('gateway', 'countersign', 'env', '--json')));

async function dispatchAs(source: string, natsUrl: string, task_code: string) {
  const nats = await connect(brokerOptions(natsUrl));
  const answers = await follow(nats, `COUNTERSIGN_RESULTS_${source}`);
  await publishAs(nats, source, { type: 'dispatch', task_code, title: '盘点', executor: 'bot-7' });
  return until(() => answers.find((answer) => answer.task_code === task_code)).finally(() => nats.close());
}

beforeAll(async () => {
  const port = async () => String(await freePort('127.0.0.1'));
  compose = await containersIn(home, {
    COUNTERSIGN_PORT: await port(),
    NATS_PORT: await port(),
    POSTGRES_PORT: await port(),
  });
  await succeeded(compose.start('init').ended);
  postgres = await startServers({ dataDir: join(home, 'postgres-container'), say: () => {} });
  await postgres.nats.stop();
  await setUpPostgres(postgres.databaseUrl);
  await compose.forward(
    [compose.addressOf('postgres'), 5432],
    ['127.0.0.1', Number(new URL(postgres.databaseUrl).port)],
  );
  await once(jaeger.listen(4318, compose.addressOf('jaeger')), 'listening');
  for (const name of ['postgres', 'nats', 'gateway']) await compose.publishPorts(name);
  await up('nats');
  await up(...SERVICE_NAMES);
  access = await readAccess();
}, 2 * PATIENCE_MS);

afterAll(async () => {
  if (running.get('nats')?.child.kill()) await running.get('nats')!.ended;
  await compose?.stop();
  await postgres?.stop();
  jaeger.close();
  rmSync(home, { recursive: true });
});

it('publishes ports on loopback alone, and has no container of ours that this file leaves out', () => {
  const services = Object.entries(compose.services);
  expect(services.flatMap(([, { ports = [] }]) => ports).filter((ports) => !ports.startsWith('127.0.0.1:'))).toEqual(
    [],
  );
  const ours = services.filter(([, { image }]) => image === 'countersign:local').map(([name]) => name);
  expect(ours.sort()).toEqual([...SERVICE_NAMES, 'init', 'nats', 'demo', 'archive'].sort());
});

it("prints access in the gateway's container that works from outside, and keeps it at the next start", async () => {
  expect(await httpApi(access.url).get('/readyz')).toEqual({ status: 'ok' });
  const logins = await withDatabase(access.database_url, (query) =>
    query(`select distinct usename from pg_stat_activity where application_name like 'countersign %'`),
  );
  expect(logins).toEqual([{ usename: 'countersign' }]);
  await (await connect(brokerOptions(access.nats_url))).close();
  await succeeded(compose.start('init').ended);
  expect(await readAccess()).toEqual(access);
});

it(
  'tells the story of the demo profile, and exports its traces',
  async () => {
    const demo = compose.start('demo');
    running.set('demo', demo);
    await until(() => demo.child.exitCode !== null || demo.output.includes('keep serving'), PATIENCE_MS);
    expect(demo.output).toContain('Due 4, confirmed 3, failed 1');
    await until(() => exported.includes('/v1/traces'));
    await stop('demo');
  },
  PATIENCE_MS,
);

it(
  'gives a source a broker login, which outlasts a backup, a wipe and a restore',
  async () => {
    const source = { id: 'wms', kind: 'system', default_acceptor: 'li' };
    const { nats_url } = await httpApi(access.url, access.token).ok('POST', '/v1/actors', source);
    expect(await dispatchAs('wms', nats_url, 'WMS-1')).toMatchObject({ outcome: 'created' });
    await succeeded(compose.start('archive', ['backup', '/backups/one']).ended);

    await stop(...SERVICE_NAMES);
    await stop('nats');
    for (const volume of ['data', 'postgres-setup']) rmSync(join(home, volume), { recursive: true });
    await succeeded(compose.start('init').ended);
    await setUpPostgres(access.database_url);
    await up('nats');
    await succeeded(compose.start('archive', ['restore', '/backups/one']).ended);
    await stop('nats');

    await succeeded(compose.start('init').ended);
    await up('nats');
    await up(...SERVICE_NAMES);
    expect((await readAccess()).token).toBe(access.token);
    expect(await dispatchAs('wms', nats_url, 'WMS-1')).toMatchObject({ outcome: 'exists' });
    await succeeded(compose.exec('gateway', 'countersign', 'verify'));
    const findings = await succeeded(compose.exec('gateway', 'countersign', 'doctor', '--own-servers'));
    expect(findings).toContain('a backup was restored');
  },
  2 * PATIENCE_MS,
);
