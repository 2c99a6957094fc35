import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { examplesIn, runExample } from './support/examples.ts';
import { httpApi, startSystem, until, type System } from './support/index.ts';
import { startKafkaDoor } from './support/kafka-door.ts';
import { startKafkaMock, type KafkaMock } from './support/kafka.ts';

const [IN, RESULTS, EVENTS] = ['countersign.in.wms', 'countersign.results.wms', 'countersign.events.task'];
const TRACE = '4bf92f3577b34da6a3ce929d0e0e4736';
const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
let kafka: KafkaMock;
let door: Awaited<ReturnType<typeof startKafkaDoor>>;
let system: System;

beforeAll(async () => {
  kafka = await startKafkaMock();
  door = await startKafkaDoor(kafka.address, folder, { username: 'ledger', password: 'sesame' });
  const env = {
    KAFKA_BROKERS: door.address,
    KAFKA_TLS_CA_FILE: door.caFile,
    KAFKA_USERNAME: 'ledger',
    KAFKA_PASSWORD: 'sesame',
  };
  system = await startSystem({ env });
  await system.actor('wang');
  await system.actor('robot', { kind: 'agent' });
  await system.actor('wms', { kind: 'system', speaks_for: ['robot'], default_acceptor: 'wang' });
});
afterAll(async () => {
  await system?.stop();
  await kafka?.stop();
  rmSync(folder, { recursive: true });
});

const dispatch = (task_code: string, more = {}) => ({
  type: 'dispatch',
  task_code,
  title: '整理周报',
  executor: 'robot',
  ...more,
});
const start = (task_code: string) => ({
  type: 'receipt',
  task_code,
  receipt_id: 'm-1',
  action: 'start',
  actor: 'robot',
});
const readiness = () => httpApi(system.url).send('GET', '/readyz');
const eventsOf = async (code: string) => (await kafka.read(EVENTS)).filter(({ key }) => key === code);

function outcomes(code: string | null, count: number) {
  return until(async () => {
    const answers = (await kafka.read(RESULTS))
      .flatMap(({ value }) => value)
      .filter(({ task_code }) => task_code === code);
    return answers.length >= count ? answers.map(({ outcome, error }) => error?.code ?? outcome) : undefined;
  }, 100_000);
}

// First, since the page starts from an empty ledger.
it('runs every example of docs/integrating.md, with the output that it shows', async () => {
  const hooks: string[] = [];
  const receiver = createServer((request, response) => {
    hooks.push(String(request.headers['webhook-signature']));
    response.end();
  }).unref();
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const env: Record<string, string | undefined> = {
    ...kafka.env,
    COUNTERSIGN_URL: system.url,
    COUNTERSIGN_TOKEN: system.token,
    KAFKA_BROKERS: kafka.address,
    RECEIVER_URL: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`,
  };
  const examples = examplesIn('docs/integrating.md');
  expect(examples.length).toBeGreaterThan(10);
  for (const example of examples) {
    const printed = await runExample(example, env);
    expect(printed, example.code).toMatchObject(example.output);
    // What the page tells its reader to keep.
    const { actor, token, nats_url } = printed.at(-1);
    if (actor?.id === 'erp') Object.assign(env, { ERP_TOKEN: token, ERP_NATS_URL: nats_url });
  }
  await until(() => hooks[0]?.startsWith('v1,'));
});

it('takes commands from a topic that appears later, over TLS and SASL, and gives answers and events', async () => {
  await kafka.write(
    IN,
    'K-1',
    [dispatch('K-1'), [dispatch('K-1'), start('K-1')]],
    ['-H', `traceparent=00-${TRACE}-00f067aa0ba902b7-01`],
  );
  expect(await outcomes('K-1', 3)).toEqual(['created', 'exists', 'applied']);
  await until(async () => (await eventsOf('K-1')).length >= 2);
  const records = await eventsOf('K-1');
  expect(records.map(({ value }) => value.data)).toEqual((await system.admin.ticket('K-1')).events);
  expect(records[0].value).toMatchObject({ specversion: '1.0', subject: 'K-1', data: { trace_id: TRACE } });
  expect(records[0].headers).toEqual([
    'content-type',
    'application/cloudevents+json',
    'traceparent',
    expect.stringContaining(TRACE),
  ]);
});

it.concurrent.each(['gzip', 'snappy', 'lz4', 'zstd'])('reads records compressed with %s', async (codec) => {
  const description = '每周汇总各组进展。'.repeat(2000);
  const codes = [1, 2, 3].map((n) => `${codec}-${n}`);
  await kafka.write(
    IN,
    codec,
    codes.map((code) => dispatch(code, { description })),
    ['-z', codec, '-X', 'linger.ms=200'],
  );
  expect(await outcomes(`${codec}-3`, 1)).toEqual(['created']);
  expect((await system.admin.ticket(`${codec}-3`)).description).toBe(description);
});

it.concurrent('parks a receipt until its dispatch comes over HTTP', async () => {
  await kafka.write(IN, 'K-T6', [start('K-T6')]);
  await until(async () => (await system.sql('select from ledger.parked'))[0]);
  await system.admin.ok('POST', '/v1/tasks', dispatch('K-T6'));
  expect(await outcomes('K-T6', 1)).toEqual(['applied']);
});

it('answers an unreadable record, goes on, and answers its replay on Kafka too', async () => {
  await kafka.write(IN, 'K-2', ['{oops', dispatch('K-2')]);
  expect(await outcomes('K-2', 1)).toEqual(['created']);
  const [letter] = (await system.admin.get('/v1/dead-letters')).items;
  expect(letter).toMatchObject({ origin: `kafka:${IN}`, body: '{oops' });
  await system.admin.ok('POST', `/v1/dead-letters/${letter.id}/replay`);
  expect(await outcomes(null, 2)).toEqual(['invalid_command', 'invalid_command']);
});

it('publishes events again on a rewind, under the same ids', async () => {
  await system.admin.ok('POST', '/v1/events/rewind', { broker: 'kafka', cursor: '0' });
  await until(async () => (await eventsOf('K-1')).length >= 4);
  const ids = (await eventsOf('K-1')).map(({ value }) => value.id);
  expect(ids.slice(2)).toEqual(ids.slice(0, 2));
});

it('applies a command once, though killed between its commit and the offset commit', async () => {
  door.losesCommits = true;
  await kafka.write(IN, 'K-3', [[dispatch('K-3'), start('K-3')]]);
  await until(() => door.commits.lost > 0);
  expect((await system.admin.ticket('K-3')).status).toBe('in_progress');
  await system.stack.services[0]!.kill();
  door.losesCommits = false;
  await system.stack.services[0]!.start();

  await until(async () => (await outcomes('K-3', 4)).includes('duplicate'));
  // The kill may also have come before the first answers were struck off, so they may repeat.
  expect([...new Set(await outcomes('K-3', 4))]).toEqual(['created', 'applied', 'exists', 'duplicate']);
  expect((await system.admin.ticket('K-3')).events).toHaveLength(2);
  expect(new Set((await eventsOf('K-3')).map(({ value }) => value.id)).size).toBe(2);
  expect(await outcomes('K-2', 1)).toEqual(['created']);
});

it('fails readiness while the consumer is stopped, and loses nothing sent meanwhile', async () => {
  door.isDown = true;
  await until(async () => (await readiness()).status === 503);
  expect((await readiness()).body.detail).toContain('task-service (kafka_consumer_stopped)');
  await kafka.write(IN, 'K-4', [dispatch('K-4')]);
  await system.admin.ok('POST', '/v1/tasks', dispatch('K-5'));
  door.isDown = false;
  expect(await outcomes('K-4', 1)).toEqual(['created']);
  await until(async () => (await eventsOf('K-5'))[0]);
  await until(async () => (await readiness()).status === 200);
});

it('answers a batch that unpacks past the limit, in any codec, and reads on', async () => {
  const large = join(folder, 'large');
  writeFileSync(large, ' '.repeat(17 * 2 ** 20));
  // kcat sends a named file as one record.
  const roomy = ['-X', 'message.max.bytes=30000000', '-X', 'batch.size=30000000', large];
  for (const codec of ['gzip', 'snappy', 'lz4', 'zstd']) await kafka.write(IN, 'large', [], ['-z', codec, ...roomy]);
  await kafka.write(IN, 'large', [dispatch('K-after')]);
  expect(await outcomes('K-after', 1)).toEqual(['created']);
  const answers = (await kafka.read(RESULTS)).flatMap(({ value }) => value);
  expect(answers.filter(({ error }) => error?.message.startsWith('A batch cannot be read (offsets'))).toHaveLength(4);
});
