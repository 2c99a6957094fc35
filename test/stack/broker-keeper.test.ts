import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AckPolicy, jetstream, jetstreamManager } from '@nats-io/jetstream';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { keepBroker, startServers, type Servers } from '@countersign/cli/stack';
import { brokerOptions } from '@countersign/messaging';

const EVENTS = 'COUNTERSIGN_EVENTS';
const SOON = { timeout: 30_000 };
const dataDir = mkdtempSync(join(tmpdir(), 'countersign-'));
const connections: NatsConnection[] = [];
let servers: Servers;
let keeper: { stop(): Promise<void> };
let services: NatsConnection, crm: NatsConnection, erp: NatsConnection;

async function logIn(url: string) {
  const connection = await connect({ ...brokerOptions(url), reconnect: false });
  connections.push(connection);
  return connection;
}

const ask = async (subject: string, source: unknown) =>
  (await services.request(subject, JSON.stringify({ source }), SOON)).json<{ nats_url: string; error?: string }>();
const grant = async (source: string) => (await ask('cs.broker.grant', source)).nats_url;

function listen(nats: NatsConnection, subject: string) {
  const heard: string[] = [];
  nats.subscribe(subject, { callback: (error, message) => void heard.push(error?.message ?? message.string()) });
  return heard;
}

async function durable(nats: NatsConnection, stream: string, name: string) {
  await (await jetstreamManager(nats)).consumers.add(stream, { durable_name: name, ack_policy: AckPolicy.Explicit });
  return jetstream(nats).consumers.get(stream, name);
}

beforeAll(async () => {
  servers = await startServers({ dataDir });
  keeper = await keepBroker(servers);
  services = await logIn(servers.natsUrl);
  const { streams } = await jetstreamManager(services);
  await streams.add({ name: 'COUNTERSIGN_IN', subjects: ['countersign.in.*'] });
  for (const [name, subject] of [
    [EVENTS, 'countersign.events.task'],
    ['COUNTERSIGN_RESULTS_crm', 'countersign.results.crm'],
    ['COUNTERSIGN_RESULTS_erp', 'countersign.results.erp'],
  ]) {
    await streams.add({ name, subjects: [subject] });
    for (const n of [1, 2]) await jetstream(services).publish(subject, `${subject} ${n}`);
  }
  [crm, erp] = await Promise.all((await Promise.all(['crm', 'erp'].map(grant))).map(logIn));
});

afterAll(async () => {
  await Promise.all(connections.map((connection) => connection.close()));
  await keeper?.stop();
  await servers?.stop();
  rmSync(dataDir, { recursive: true });
});

it('lets a source send commands and durably read its answers', async () => {
  expect(await jetstream(crm).publish('countersign.in.crm', '{}')).toMatchObject({ stream: 'COUNTERSIGN_IN', seq: 1 });
  const consumer = await durable(crm, 'COUNTERSIGN_RESULTS_crm', 'answers');
  const read = [];
  for await (const message of await consumer.fetch({ max_messages: 2 })) {
    read.push([message.subject, message.string(), await message.ackAck()]);
  }
  expect(read).toEqual([1, 2].map((n) => ['countersign.results.crm', `countersign.results.crm ${n}`, true]));
  expect(await consumer.info()).toMatchObject({ name: 'answers', num_ack_pending: 0, ack_floor: { stream_seq: 2 } });
  expect(await consumer.delete()).toBe(true);
});

it('reads with an ordered consumer too', async () => {
  const messages = await (await jetstream(erp).consumers.get('COUNTERSIGN_RESULTS_erp')).fetch({ max_messages: 2 });
  const read = [];
  for await (const message of messages) read.push(message.string());
  expect(read).toEqual(['countersign.results.erp 1', 'countersign.results.erp 2']);
});

it('finds its streams by subject, and makes a consumer with no name', async () => {
  const { streams, consumers } = await jetstreamManager(erp);
  expect(await streams.find('countersign.events.task')).toBe(EVENTS);
  expect(await streams.find('countersign.results.erp')).toBe('COUNTERSIGN_RESULTS_erp');
  await expect(streams.find('countersign.results.crm')).rejects.toThrow('no stream');
  expect(await streams.names().next()).toEqual([EVENTS, 'COUNTERSIGN_RESULTS_erp']);
  const { name } = await consumers.add(EVENTS, {
    ack_policy: AckPolicy.None,
    filter_subject: 'countersign.events.task',
  });
  expect((await (await jetstream(erp).consumers.get(EVENTS, name)).next())?.seq).toBe(1);
});

it("keeps two sources' event consumers apart, even under one name", async () => {
  const [ours, theirs] = [await durable(crm, EVENTS, 'reader'), await durable(erp, EVENTS, 'reader')];
  const [first, same] = [await ours.next(), await theirs.next()];
  expect([first?.seq, same?.seq]).toEqual([1, 1]);
  expect((await crm.request(`$JS.ACK.${EVENTS}.erp~reader.1.1.1.1.1`, '+ACK', SOON)).string()).toContain(
    'another login',
  );
  await ours.delete();
  expect(await theirs.info()).toMatchObject({ num_ack_pending: 1 });
});

it.each(['countersign.in.erp', 'countersign.results.crm', 'countersign.events.task', 'cs.broker.grant', 'cs.rpc.a.b'])(
  'refuses a source that publishes on %s',
  async (subject) => {
    await expect(crm.request(subject, '{}', SOON)).rejects.toThrow('Permissions Violation');
  },
);

it.each(['countersign.results.erp', 'countersign.in.erp', 'cs.inbox.>', '>'])(
  'refuses a source that subscribes to %s',
  async (subject) => {
    const heard = listen(crm, subject);
    await expect.poll(() => heard.join(), SOON).toContain('Permissions Violation');
  },
);

it('refuses other streams, changes to streams, and push consumers', async () => {
  const { streams, consumers } = await jetstreamManager(crm);
  for (const stream of ['COUNTERSIGN_RESULTS_erp', 'COUNTERSIGN_IN']) {
    await expect(durable(crm, stream, 'reader')).rejects.toThrow('may only read');
    await expect(streams.getMessage(stream, { seq: 1 })).rejects.toThrow('may only read');
  }
  await expect(streams.purge(EVENTS)).rejects.toThrow('may only read');
  const push = { durable_name: 'push', ack_policy: AckPolicy.None };
  await expect(consumers.add(EVENTS, { ...push, deliver_subject: 'cs.rpc.a.b' })).rejects.toThrow('push consumers');
  await expect(consumers.add(EVENTS, { ...push, Deliver_Subject: 'cs.rpc.a.b' })).rejects.toThrow('lower case');
});

it("keeps a source's reply subjects and inboxes to itself", async () => {
  const [internal, overheard] = [listen(services, 'cs.rpc.>'), listen(erp, '_INBOX.>')];
  await Promise.all([services.flush(), erp.flush()]);
  const consumer = await durable(crm, 'COUNTERSIGN_RESULTS_crm', 'replies');
  crm.publish('countersign.in.crm', '{}', { reply: 'cs.rpc.a.b' });
  crm.publish('$JS.API.INFO', '', { reply: 'cs.rpc.a.b' });
  crm.publish('$JS.API.CONSUMER.MSG.NEXT.COUNTERSIGN_RESULTS_crm.replies', '1', { reply: 'cs.rpc.a.b' });
  expect((await consumer.next())?.subject).toBe('countersign.results.crm');
  await jetstream(crm).publish('countersign.in.crm', '{}');
  await Promise.all([services.flush(), erp.flush()]);
  expect({ internal, overheard }).toEqual({ internal: [], overheard: [] });
});

it('goes on delivering to a source while others are granted logins', async () => {
  const live = listen(crm, 'countersign.events.task');
  const consumer = await durable(crm, EVENTS, 'steady');
  const pulled: string[] = [];
  const messages = await consumer.consume({
    callback(message) {
      pulled.push(message.string());
      message.ack();
    },
  });
  await expect.poll(() => pulled.length, SOON).toBe(2);
  await grant('newcomer');
  await jetstream(services).publish('countersign.events.task', 'later');
  await expect.poll(() => [live.at(-1), pulled.at(-1)], SOON).toEqual(['later', 'later']);
  expect(await jetstream(crm).publish('countersign.in.crm', '{}')).toMatchObject({ stream: 'COUNTERSIGN_IN' });
  expect([live.length, pulled.length]).toEqual([1, 3]);
  await messages.close();
});

it('ends the earlier login on a new grant, and any login on a revoke', async () => {
  const first = await grant('billing');
  const onFirst = await logIn(first);
  const second = await grant('billing');
  await onFirst.closed();
  await expect(logIn(first)).rejects.toThrow('Authorization');
  const onSecond = await logIn(second);
  expect(await ask('cs.broker.revoke', 'billing')).toEqual({});
  await onSecond.closed();
  await expect(logIn(second)).rejects.toThrow('Authorization');
  expect(await ask('cs.broker.revoke', 'billing')).toEqual({});
});

it.each(['', 'a.b', '*', 'a"b', 7])('refuses %j as the name of a source', async (source) => {
  expect((await ask('cs.broker.grant', source)).error).toContain('letters, digits');
});

it('keeps logins through a restart', async () => {
  const url = await grant('archive');
  await keeper.stop();
  await servers.stop();
  servers = await startServers({ dataDir });
  keeper = await keepBroker(servers);
  expect((await (await durable(await logIn(url), EVENTS, 'reader')).next())?.seq).toBe(1);
});
