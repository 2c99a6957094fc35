import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { CALLBACK_PREFIX, CHAT_CALLBACK_PREFIX, resultsStream } from '@countersign/contracts';
import { follow, NEVER, publishAs, runReaches, saveSchedule, scriptedModel, startSystem } from '../support/index.ts';
import { trigger, until, webhookChannel, type System } from '../support/index.ts';
import { httpApi } from '../support/http.ts';
import { ODD_TEXTS, percentEncoded, valuesFor } from './odd-values.ts';
import { callTool, knock, routesOf, type Route } from './routes.ts';

const MIB = 2 ** 20;
let system: System;
let site: Awaited<ReturnType<typeof webhookChannel>>;
let model: Awaited<ReturnType<typeof scriptedModel>>;
let values: ReturnType<typeof valuesFor>;
let run: string;
const dispatch = (task_code: string) => ({ type: 'dispatch', task_code, title: 't', executor: 'x' });

/** One of each thing, called `x`, so that a request gets past "not found" to the code that uses its values. */
beforeAll(async () => {
  const { admin } = (system = await startSystem());
  await system.actor('x');
  await system.actor('erp', { kind: 'system', speaks_for: ['x'], default_acceptor: 'admin' });
  await admin.ok('POST', '/v1/tasks', dispatch('x'));
  await admin.ok('PUT', '/v1/knowledge/x/documents/x', { title: 'x', text: 'x' });
  site = await webhookChannel(admin, 'x', { recordRequests: false });
  model = await scriptedModel(admin, 'x', ['x']);
  await saveSchedule(admin, 'x');
  await runReaches(admin, (run = await trigger(admin, 'x')));
  values = valuesFor(site.url);
});
afterAll(async () => {
  await system?.stop();
  await Promise.all([site?.close(), model?.close()]);
});

/** Where the schema alone cannot say what is valid. Each save has a new id, so `x` stays as it is. */
function validBodyOf({ name }: Route) {
  return {
    'POST /v1/tasks': { ...dispatch('new'), type: undefined },
    'POST /v1/tasks/{task_code}/receipts': { receipt_id: 'r', action: 'amend', reason: 'r', title: 't' },
    'PUT /v1/channels/{id}': site.settings,
    'PUT /v1/models/{id}': { base_url: model.url, model: 'm' },
    'PUT /v1/schedules/{id}': { ...NEVER, title: 't', template: 't', channels: ['x'] },
    'POST /v1/schedules/preview': NEVER,
    'POST /v1/actors': { id: 'new', kind: 'human' },
  }[name];
}

function* requestsTo(route: Route) {
  const { method, path, parameters, bodySchema } = route;
  const schemaOf = (place: string) => {
    const own = parameters.filter((parameter) => parameter.in === place);
    const properties = Object.fromEntries(own.map(({ name, schema }) => [name, schema]));
    return { type: 'object', properties, required: own.filter(({ required }) => required).map(({ name }) => name) };
  };
  const properties = { params: schemaOf('path'), query: schemaOf('query'), ...(bodySchema && { body: bodySchema }) };
  const schema = { type: 'object', properties, required: Object.keys(properties) };
  const base = values.plain(schema);
  if (validBodyOf(route)) base.body = validBodyOf(route);
  if (path.startsWith('/v1/runs/')) base.params.task_code = run;
  if (path.startsWith('/v1/content/')) base.params.slot = run.split(':')[2];
  for (const { params, query, body } of values.odd(schema, base)) {
    // A known key would be answered as a repeat, before its values were stored.
    for (const key of ['task_code', 'receipt_id', 'id', 'key', 'comment_id'])
      if (['new', 'r'].includes(body?.[key]) || (body?.[key] === 'x' && key !== 'task_code'))
        body[key] = crypto.randomUUID();
    const isSave = method === 'PUT' && params.id === 'x' && !path.includes('actors');
    const target = path.replace(/\{(\w+)\}/g, (_, name) =>
      isSave && name === 'id' ? 'new' : percentEncoded(params[name]),
    );
    const search = Object.entries(query).map((pair) => pair.map(percentEncoded).join('='));
    yield { target: `${target}?${search.join('&')}`, body: JSON.stringify(body) };
  }
}

it('answers odd text, numbers and times in every parameter, query and body without a failure of its own', async () => {
  const isEnding = ({ name }: Route) => Number(/^DELETE|\/(disable|pause)$/.test(name));
  const routes = (await routesOf(system.url)).toSorted((a, b) => isEnding(a) - isEnding(b));
  const failures: string[] = [];
  let sent = 0;
  for (const route of routes) {
    const requests = requestsTo(route);
    const sender = async () => {
      for (const { target, body } of requests) {
        const { status } = await knock(system.url + target, { method: route.method, body, token: system.token });
        if (status >= 500)
          failures.push(`${status} ${route.method} ${target.slice(0, 150)} ${body?.slice(0, 200) ?? ''}`);
        sent++;
      }
    };
    await Promise.all(Array.from({ length: 8 }, sender));
  }
  for (const text of ODD_TEXTS.map(percentEncoded)) {
    for (const target of [CALLBACK_PREFIX, CHAT_CALLBACK_PREFIX].flatMap((to) => [to + text, `${to}x?nonce=${text}`])) {
      const { status } = await knock(system.url + target, { method: 'POST', body: text });
      if (status >= 500) failures.push(`${status} ${target.slice(0, 150)}`);
    }
  }
  expect(sent).toBeGreaterThan(3000);
  expect(failures.join('\n')).toBe('');
}, 300_000);

it('answers them in every MCP tool', async () => {
  const { result: listed } = await callTool(system.url, system.token, 'tools/list');
  for (const { name, inputSchema } of listed.tools) {
    const { properties, required = [] } = inputSchema;
    const least = { ...inputSchema, properties: Object.fromEntries(required.map((key) => [key, properties[key]])) };
    for (const input of values.odd(least)) {
      const answer = JSON.stringify(await callTool(system.url, system.token, 'tools/call', { name, arguments: input }));
      expect
        .soft(answer, `${name} ${JSON.stringify(input).slice(0, 200)}`)
        .not.toMatch(/internal_error|The tool failed/);
    }
  }
});

it('answers each of them over NATS, and neither the batch nor the relay stops', async () => {
  await system.admin.ok('POST', '/v1/actors/x/enable');
  const { bodySchema } = (await routesOf(system.url)).find(({ name }) => name === 'POST /v1/commands')!;
  const commands = [...values.odd(bodySchema.items)].map((command, index) =>
    command.task_code === 'x' && command.type === 'dispatch'
      ? { ...dispatch(`N-${index}`), ...command, task_code: `N-${index}` }
      : command,
  );
  const codes = ['😀/a.b*>', '界'.repeat(200)];
  const sent = [
    ...commands.filter(({ type, task_code }) => type === 'dispatch' || task_code === 'x'),
    ...codes.map(dispatch),
  ];
  for (let at = 0; at < sent.length; at += 100) await publishAs(system.nats, 'erp', sent.slice(at, at + 100));
  const deep = `{"type":"receipt","task_code":"x","reason":${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
  const unreadable = [deep, '\0', new Uint8Array([0xed, 0xa0, 0x80]), 'null'];
  for (const body of unreadable) await publishAs(system.nats, 'erp', body);

  const answers = await until(() => follow(system.nats, resultsStream('erp')));
  const events = await follow(system.nats, 'COUNTERSIGN_EVENTS');
  await until(() => answers.length >= sent.length + unreadable.length);
  expect(answers.filter(({ error }) => error?.code === 'internal_error')).toEqual([]);
  for (const code of codes) {
    await until(() => events.some(({ subject }) => subject === code));
    expect((await system.admin.ticket(code)).task_code).toBe(code);
  }
});

it('has set no work aside, and logged no error, over all of that', async () => {
  const { items } = await system.admin.get('/v1/dead-letters?limit=1000');
  expect(items.filter(({ origin }) => /^(cs\.work|job:)/.test(origin) && !origin.includes('webhook'))).toEqual([]);
  const errors = system.logs().filter(({ level, msg }) => level === 'error' && msg !== 'Set aside as a dead letter');
  expect([
    ...new Set(errors.map(({ msg, operation, err }) => `${msg} ${operation} ${err?.message.slice(0, 100)}`)),
  ]).toEqual([]);
});

it.each([
  ['size', JSON.stringify('x'.repeat(16 * MIB)), 413],
  ['depth', `${'['.repeat(33)}${']'.repeat(33)}`, 400],
  ['count of values', JSON.stringify(Array(250_000).fill(0)), 413],
])('refuses a body past the limit on its %s', async (_limit, body, status) => {
  expect((await system.admin.send('POST', '/v1/commands', body)).status).toBe(status);
});

it.each([
  ['is too large', '/v1/commands', 17 * MIB, true, 413],
  ['has no token', '/v1/evidence', 17 * MIB, false, 401],
  ['has an address that cannot be read', '/v1/tasks/%E0', 15 * MIB, true, 400],
])('lets a sender that writes all before it reads see why a request that %s is refused', async (...given) => {
  const [, path, bytes, hasToken, status] = given;
  const { hostname, port } = new URL(system.url);
  const socket = connect(Number(port), hostname).pause();
  onTestFinished(() => void socket.destroy());
  const token = hasToken ? `authorization: Bearer ${system.token}\r\n` : '';
  socket.write(`POST ${path} HTTP/1.1\r\nhost: x\r\nconnection: close\r\n${token}content-length: ${bytes}\r\n\r\n`);
  if (!socket.write(Buffer.alloc(bytes, ' '))) await once(socket, 'drain');
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toContain(`HTTP/1.1 ${status} `);
  expect(JSON.parse(body)).toMatchObject({ status });
});

const tokenFor = async (id: string): Promise<string> =>
  (await system.admin.ok('POST', '/v1/actors', { id, kind: 'agent' })).token;

/** Sends each request on a connection of its own and keeps that open, until one is refused. */
async function overfill(requests: string[]) {
  const { hostname, port } = new URL(system.url);
  const sockets = requests.map((request) => {
    const socket = connect(Number(port), hostname).resume();
    socket.write(request);
    return socket;
  });
  onTestFinished(() => sockets.forEach((socket) => socket.destroy()));
  const [answer] = await Promise.race(sockets.map((socket) => once(socket, 'data')));
  expect(String(answer)).toMatch(/^HTTP\/1.1 429/);
  return sockets;
}

const headOf = (path: string, token: string, bytes: number) =>
  `POST ${path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${token}\r\ncontent-length: ${bytes}\r\n\r\n`;

it('answers 429 while its bodies in hand are at their cap, and takes work again once their senders leave', async () => {
  const tokens = await Promise.all(['a', 'b', 'c'].map(tokenFor));
  const idlers = await overfill(
    [...tokens, ...tokens, ...tokens].map((token) => headOf('/v1/commands', token, 16 * MIB)),
  );

  const body = () => JSON.stringify([dispatch('busy')]);
  const whole = () => system.admin.send('POST', '/v1/commands', body());
  const chunked = () =>
    knock(`${system.url}/v1/commands`, {
      method: 'POST',
      token: system.token,
      body: new Blob([body()]).stream(),
      duplex: 'half',
    });
  const refused = await until(() => whole().then((answer) => answer.status === 429 && answer));
  expect(refused && refused.headers.get('retry-after')).toBe('1');
  expect(await chunked()).toEqual({ status: 429, code: 'overloaded' });
  expect((await system.admin.send('GET', '/v1/me')).status).toBe(200);

  for (const socket of idlers) socket.destroy();
  await until(async () => (await whole()).status === 200);
  expect((await chunked()).status).toBe(200);
});

// Last, since claims that queue on a connection go on waiting after it has closed.
it.each([
  ['bodies', 4, (token: string) => headOf('/v1/commands', token, 16 * MIB)],
  ['requests', 300, (token: string) => `${headOf('/v1/tasks/claim', token, 13)}{"wait_s":30}`.repeat(8)],
])('refuses an actor whose %s fill its share, and serves the others', async (what, connections, request) => {
  const token = await tokenFor(what);
  const sockets = await overfill(Array(connections).fill(request(token)));
  const claim = () => httpApi(system.url, token).send('POST', '/v1/tasks/claim', {});
  expect((await claim()).body.detail).toContain(`${what} in hand at once`);
  expect((await system.admin.send('POST', '/v1/tasks/claim', {})).status).toBe(204);

  for (const socket of sockets) socket.destroy();
  await until(async () => (await claim()).status === 204);
});
