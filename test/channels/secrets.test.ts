import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Call, Ending } from '@countersign/simulators';
import { FIXTURES } from '../../libs/channels/src/testing/fixtures.ts';
import { listenOnLoopback } from '../../libs/channels/src/testing/mcp-fixture.ts';
import { saveSchedule, until } from '../support/index.ts';
import { idOf, startBench, type Bench } from './platforms.ts';

let bench: Bench;
const seen = { spans: '', messages: '', answers: '' };

beforeAll(async () => {
  const collector = await listenOnLoopback(async (request, response) => {
    const spans = await buffer(request);
    seen.spans += spans.toString('latin1');
    response.end();
  });
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_BSP_SCHEDULE_DELAY: '200',
    COUNTERSIGN_LOG_LEVEL: 'debug',
  };
  bench = await startBench({ env });
  bench.own(collector);
  bench.nats.subscribe('>', { callback: (_error, message) => void (seen.messages += message.string()) });
  await bench.nats.flush();
});

afterAll(() => bench?.stop());

const tokenOf = ({ query, headers }: Call) => query.access_token ?? headers.authorization?.replace('Bearer ', '');
const refusal = (text: string) => ({ errcode: 1, errmsg: text, code: 1, msg: text, ok: false, error: text });
const ENDINGS: ((quoted: string) => Ending)[] = [
  (quoted) => ({ body: refusal(`bad request: ${quoted}`) }),
  (quoted) => ({ status: 403, body: `bad request: ${quoted}` }),
  (quoted) => ({ status: 502, body: refusal(`bad gateway: ${quoted}`) }),
  () => 'cut',
];

async function dumpTables() {
  const tables = await bench.sql(`select format('%I.%I', schemaname, tablename) as name from pg_tables
    where schemaname not in ('pg_catalog', 'information_schema')`);
  const dumps = await Promise.all(tables.map(({ name }) => bench.sql(`select * from ${name}`)));
  const texts = dumps.flat().flatMap((row) => Object.values(row));
  return texts.map((value) => (Buffer.isBuffer(value) ? value.toString() : JSON.stringify(value))).join('\n');
}

it('shows no secret or access token in a log, span, answer, message or table, though platforms echo them', async () => {
  const ask = async (method: string, path: string, body?: unknown) => {
    const answer = await bench.admin.send(method, path, body);
    seen.answers += JSON.stringify(answer.body);
    return answer;
  };
  const planted = await Promise.all(
    FIXTURES.map(async (fixture) => {
      const id = idOf(fixture.name);
      const { simulator, secrets, settings, wrongConfig, article } = await bench.platform(id, fixture, {
        confirm: { timeout_s: 1 },
      });
      const path = `/v1/channels/${id}`;
      const runs = [await bench.post(id)];
      const token = simulator.requests.map(tokenOf).findLast(Boolean);
      expect((await ask('PUT', path, { ...settings, config: wrongConfig })).status).toBe(400);
      expect((await ask('PUT', path, { ...settings, config: { ...wrongConfig, surprise: 1 } })).status).toBe(400);
      expect((await ask('PUT', path, JSON.stringify(settings).slice(0, -1))).status).toBe(400);

      // Cuts the retries of the runs below short.
      await saveSchedule(bench.admin, id, { late_s: 10, article });

      // Each platform quotes the credentials that it was called with.
      const own = secrets.filter((secret) => JSON.stringify(settings).includes(secret)).join(' ');
      for (const ending of ENDINGS) {
        simulator.faults.answer('*', ending(`${own} ${token}`), {
          times: Infinity,
          when: (call) => tokenOf(call) === token,
        });
        simulator.faults.answer('*', ending(own), { times: Infinity });
        runs.push(await bench.post(id));
        for (const action of ['check', 'test']) await ask('POST', `${path}/${action}`);
        simulator.faults.clear();
      }
      expect(runs.filter(({ status }) => status === 'SUCCESS')).toHaveLength(1);
      for (const { task_code } of runs) await ask('GET', `/v1/tasks/${encodeURIComponent(task_code)}`);
      await ask('GET', `${path}/checks`);
      await until(() => seen.spans.includes(runs.at(-1).task_code));
      return [...secrets, ...(token ? [token] : [])];
    }),
  );
  for (const list of ['channels', 'runs', 'alerts', 'tasks', 'dead-letters']) await ask('GET', `/v1/${list}?limit=200`);

  const places = { ...seen, logs: JSON.stringify(bench.logs()), tables: await dumpTables() };
  for (const [place, text] of Object.entries(places)) {
    expect(text, `${place} were gathered`).toContain('run:wecom-robot:');
    const leaks = planted.flat().filter((secret) => text.includes(secret));
    expect(
      leaks.map((secret) => text.slice(Math.max(text.indexOf(secret) - 200, 0)).slice(0, 300)),
      place,
    ).toEqual([]);
  }
  expect(places.tables).toContain('bad request');
}, 180_000);

it('goes on posting after its secret key has been replaced and the old one thrown away', async () => {
  const { simulator } = await bench.platform(
    'rotated',
    FIXTURES.find(({ kind }) => kind === 'feishu_app')!,
  );
  const { secretKeyFile } = bench.stack.servers;
  async function restartWith(keys: string) {
    writeFileSync(secretKeyFile, keys);
    await bench.stack.services[0]!.stop();
    await bench.stack.services[0]!.start();
    await until(async () => (await fetch(`${bench.url}/readyz`)).ok);
  }
  const fresh = randomBytes(32).toString('base64');
  await restartWith(`${fresh},${readFileSync(secretKeyFile, 'utf8')}`);
  expect((await bench.admin.ok('POST', '/v1/secrets/rotate')).resealed).toBeGreaterThan(FIXTURES.length);
  expect((await bench.admin.ok('POST', '/v1/secrets/rotate')).resealed).toBe(0);
  await restartWith(fresh);
  expect([(await bench.post('rotated')).status, simulator.posts.length]).toEqual(['SUCCESS', 1]);
});
