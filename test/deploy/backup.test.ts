import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { freePort } from '@countersign/cli/stack';
import { SERVICE_NAMES } from '@countersign/contracts';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { sealArchive } from '../../cli/src/backup/archive.ts';
import { isServing } from '../../cli/src/stack/readiness.ts';
import { follow, httpApi, killProcess, publishAs, runProgram, runReaches, saveSchedule } from '../support/index.ts';
import { startSystem, trigger, until, webhookChannel, type Api, type System } from '../support/index.ts';

const home = mkdtempSync(join(tmpdir(), 'countersign-'));
const [backup, restoredDir] = [join(home, 'backup'), join(home, 'restored')];
const ticket = (task_code: string) => ({ type: 'dispatch', task_code, title: '整理周报', executor: 'bot' });
const feedOf = (api: Api, cursor = '0', limit = 1000) => api.get(`/v1/events?cursor=${cursor}&limit=${limit}`);
const eventOf = async (api: Api, code: string) => (await feedOf(api, `0&task_code=${code}`)).items[0];

let system: System | undefined;
let site: Awaited<ReturnType<typeof webhookChannel>>;
let erp: Awaited<ReturnType<System['actor']>>;
let run: string;
/** What a reader of the feed has seen: of the original, and then of each restore. */
const seen: any[] = [];

async function switchTo(options?: Parameters<typeof startSystem>[0]) {
  await system?.stop();
  system = undefined;
  return options && (system = await startSystem(options));
}

async function succeed(args: string[], env?: Record<string, string>) {
  const result = await runProgram(args, env);
  expect(result, result.stderr + result.stdout).toMatchObject({ code: 0 });
  return result.stdout;
}

async function refusal(args: string[], env?: Record<string, string>) {
  const result = await runProgram(args, env);
  expect(result.code).toBe(1);
  return result.stderr;
}

/** The lost ticket, dispatched again word for word, is a new event at a new place, and the old cursor leads to it. */
async function expectNothingReused(api: Api) {
  expect((await api.send('POST', '/v1/tasks', ticket('LOST'))).status).toBe(201);
  const { items } = await feedOf(api, seen.at(-1).cursor);
  const again = items.find(({ subject }: any) => subject === 'LOST');
  expect(again.data.seq).toBe(1);
  expect(seen.map(({ id }) => id)).not.toContain(again.id);
  expect(Number(again.cursor)).toBeGreaterThan(Number(seen.at(-1).cursor));
  seen.push(again);
}

beforeAll(async () => {
  const { admin, dataDir } = (system = await startSystem());
  await system.actor('bot', { kind: 'agent' });
  erp = await system.actor('erp', { kind: 'system', default_acceptor: 'admin' });
  await admin.ok('POST', '/v1/tasks', ticket('KEPT'));
  site = await webhookChannel(admin, 'blog');
  await saveSchedule(admin, 'blog');
  await admin.ok('POST', '/v1/sending/pause');
  run = await trigger(admin, 'blog');
  await runReaches(admin, run, ['SKIPPED']);
  await eventOf(admin, 'KEPT');

  await succeed(['backup', backup, '--data-dir', dataDir]);

  await admin.ok('POST', '/v1/sending/resume');
  await runReaches(admin, run, ['SUCCESS']);
  await admin.ok('POST', '/v1/tasks', ticket('LOST'));
  seen.push(...(await feedOf(admin)).items);
});

afterAll(async () => {
  await Promise.all([system?.stop(), site?.close()]);
  rmSync(home, { recursive: true });
});

it('keeps a backup private, and overwrites neither a backup nor a ledger', async () => {
  const { dataDir, database_url, nats_url } = system!;
  expect(statSync(backup).mode & 0o077).toBe(0);
  const own = { DATABASE_URL: database_url, NATS_URL: nats_url };
  const otherKey = { ...own, COUNTERSIGN_SECRET_KEY: Buffer.alloc(32).toString('base64') };
  expect(await refusal(['backup', backup, '--data-dir', dataDir])).toContain('is not empty');
  expect(await refusal(['restore', backup, '--own-servers'], own)).toContain('already holds a ledger');
  expect(await refusal(['backup', join(home, 'keyless'), '--own-servers'], otherKey)).toContain('sealed with key');

  const damaged = join(home, 'damaged');
  cpSync(backup, damaged, { recursive: true });
  appendFileSync(join(damaged, 'database.dump'), '!');
  expect(await refusal(['restore', damaged, '--data-dir', restoredDir])).toContain(
    'database.dump is missing or damaged',
  );
  expect(existsSync(restoredDir)).toBe(false);
});

it("restores into a database of one's own, where no stale message acts", async () => {
  const { stack, sql, nats, nats_url, token, service } = system!;
  await sql('create database second owner countersign');
  const servers = {
    DATABASE_URL: stack.servers.serviceDatabaseUrl.replace(/countersign$/, 'second'),
    NATS_URL: nats_url,
  };
  const own = { ...servers, COUNTERSIGN_SECRET_KEY: readFileSync(join(backup, 'secret.key'), 'utf8') };
  const restore = ['restore', backup, '--own-servers'];
  expect(await refusal(restore, servers)).toContain('Set COUNTERSIGN_SECRET_KEY');
  expect(await refusal(restore, own)).toContain('Stop every service first');

  await service('services').stop();
  await publishAs(nats, 'erp', ticket('STALE'));
  const cut = join(home, 'cut');
  cpSync(backup, cut, { recursive: true, filter: (file) => !file.endsWith('backup.json') });
  truncateSync(join(cut, 'database.dump'), statSync(join(cut, 'database.dump')).size - 200);
  await sealArchive(cut, new Date(), 14);
  expect(await refusal(['restore', cut, '--own-servers'], own)).toContain('the database is still empty');

  await succeed(restore, own);
  const { streams } = await jetstreamManager(nats);
  for (const name of ['COUNTERSIGN_IN', 'COUNTERSIGN_WORK']) expect((await streams.info(name)).state.messages).toBe(0);

  const port = String(await freePort('127.0.0.1'));
  const services = await system!.replica([...SERVICE_NAMES], { ...own, COUNTERSIGN_PORT: port });
  const api = httpApi(`http://127.0.0.1:${port}`, token);
  await publishAs(nats, 'erp', ticket('FRESH'));
  await until(() => api.ticket('FRESH'));
  expect((await api.send('GET', '/v1/tasks/STALE')).status).toBe(404);
  await expectNothingReused(api);
  await succeed(['backup', join(home, 'second'), '--own-servers'], own);
  await killProcess(services);
}, 300_000);

it('survives backup, wipe, restore and verify, and posts nothing twice', async () => {
  const { url, token, dataDir } = system!;
  await switchTo();
  expect(existsSync(dataDir)).toBe(false);
  const advice = await succeed(['restore', backup, '--data-dir', restoredDir]);
  for (const step of ['up', 'verify', 'sending resume']) expect(advice).toContain(`${step} --data-dir ${restoredDir}`);
  const { admin, cli, ...restored } = (await switchTo({ dataDir: restoredDir }))!;

  expect(restored).toMatchObject({ url, token });
  expect(await cli(['verify'])).toMatchObject({ code: 0 });
  expect(await eventOf(admin, 'KEPT')).toEqual(seen[0]);
  await expectNothingReused(admin);
  expect((await admin.get('/v1/sending')).paused).toMatchObject({ reason: 'a backup was restored' });

  await admin.ok('POST', '/v1/sending/resume');
  expect(await runReaches(admin, run, ['SUCCESS', 'FAILED'])).toMatchObject({ status: 'SUCCESS', proof: 'read_back' });
  expect(site.sends()).toHaveLength(1);
  expect((await runReaches(admin, await trigger(admin, 'blog'))).status).toBe('SUCCESS');
  expect(site.sends()).toHaveLength(2);
}, 300_000);

it('pages and rewinds the feed across the gap', async () => {
  const { admin, sql } = system!;
  const ids: string[] = [];
  for (
    let page = { next_cursor: '0', more: true, items: [] as any[] };
    page.more;
    ids.push(...page.items.map(({ id }) => id))
  )
    page = await feedOf(admin, page.next_cursor, 2);
  const stored = await sql('select hash from ledger.task_event');
  expect(ids).toHaveLength(stored.length);
  expect(new Set(ids).size).toBe(stored.length);

  const published = await follow(system!.nats, 'COUNTERSIGN_EVENTS');
  expect(await admin.ok('POST', '/v1/events/rewind', { broker: 'nats', cursor: '0' })).toEqual({ events: ids.length });
  await until(() => ids.every((id) => published.some((event) => event.id === id)));
  await until(async () => (await sql(`select from ledger.job where kind = 'rewind'`)).length === 0);
});

it('lets a source carry on with the login that it had', async () => {
  const nats = await connect(brokerOptions(erp.nats_url));
  const answers = await follow(nats, 'COUNTERSIGN_RESULTS_erp');
  await publishAs(nats, 'erp', ticket('AFTER'));
  expect(await until(() => answers[0]).finally(() => nats.close())).toMatchObject({ outcome: 'created' });
});

it('has a doctor that tells a sound stack from a broken one', async () => {
  async function doctor(env?: Record<string, string>) {
    const { code, stdout } = await runProgram(['doctor', '--json', '--data-dir', restoredDir], env);
    const findings: any[] = JSON.parse(stdout);
    return { code, lines: findings.map(({ status, check, detail }) => `${status} ${check}: ${detail}`).join('\n') };
  }
  const sound = await doctor({ COUNTERSIGN_PROT: '1' });
  expect(sound.code, sound.lines).toBe(0);
  expect(sound.lines).toContain('ok Secret key');
  expect(sound.lines).toContain('warning Settings: COUNTERSIGN_PROT');
  expect(sound.lines).toContain('warning Alert routes');

  await system!.service('services').stop();
  await system!.stack.servers.postgres.stop();
  const broken = await doctor({ COUNTERSIGN_LOG_LEVEL: 'loud' });
  expect(broken.code).toBe(1);
  expect(broken.lines).toContain('fault Settings: COUNTERSIGN_LOG_LEVEL must be one of');
  expect(broken.lines).toContain('fault PostgreSQL: Cannot reach PostgreSQL');
  expect(broken.lines).toContain('fault Services: Not running: task-service');
  expect(broken.lines).not.toContain(new URL(system!.database_url).password);
});

it('backs up a stopped stack, and starts it although Kafka is down', async () => {
  await switchTo();
  await succeed(['backup', join(home, 'stopped'), '--data-dir', restoredDir]);
  const env = { KAFKA_BROKERS: `127.0.0.1:${await freePort('127.0.0.1')}` };
  const { url, admin } = (await switchTo({ dataDir: restoredDir, env }))!;
  await until(async () => (await admin.send('GET', '/readyz')).body.causes?.includes('kafka_consumer_stopped'));
  const said: string[] = [];
  await until(() => isServing(url, (line) => said.push(line)));
  expect(said).toEqual([expect.stringContaining('Kafka does not answer')]);
}, 300_000);
