import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ALERT_KINDS, SERVICE_NAMES } from '@countersign/contracts';
import { newTraceparent, traceIdOf } from '@countersign/telemetry';
import { alertIn, runProgram, startSystem, tracedSchedule, until, type System } from './support/index.ts';

const spans: any[] = [];
let isCollectorBroken = false;
const flat = (attributes: any[]) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));
async function collect(request: IncomingMessage) {
  for (const { resource, scopeSpans } of ((await json(request)) as any).resourceSpans) {
    const from = { ...flat(resource.attributes), path: request.url, tenant: request.headers['x-tenant'] };
    for (const span of scopeSpans[0].spans) spans.push({ ...from, ...span, ...flat(span.attributes) });
  }
}
const collector = createServer(
  (request, response) => void collect(request).then(() => response.writeHead(isCollectorBroken ? 400 : 200).end('{}')),
);
let system: System;
let schedule: Awaited<ReturnType<typeof tracedSchedule>>;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  system = await startSystem({
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_HEADERS: 'x-tenant=shop',
      OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=test',
      OTEL_TRACES_SAMPLER: 'always_on',
      OTEL_BSP_SCHEDULE_DELAY: '100',
    },
  });
  schedule = await tracedSchedule(system.admin, 'tea');
});

afterAll(async () => {
  await system?.stop();
  await schedule?.close();
  collector.close();
});

/** Waits for the whole trace: it has this span, and the parent of every span but its root. */
function traceWith(traceId: string, name: string) {
  return until(() => {
    const trace = spans.filter((span) => span.traceId === traceId);
    const roots = trace.filter(({ parentSpanId }) => !trace.some(({ spanId }) => spanId === parentSpanId));
    return roots.length === 1 && trace.some((span) => span.name === name) ? trace : undefined;
  });
}

const SETTLED = 'process cs.work.confirmer.runs-settled';

async function probe(path: string) {
  const [{ targets }] = JSON.parse(readFileSync(join(system.dataDir, 'prometheus-targets.json'), 'utf8'));
  const response = await fetch(`http://${targets[0]}${path}`);
  return { status: response.status, text: await response.text() };
}

it("exports a run as one trace over OTLP, continuing an upstream's, with the conventions' attributes", async () => {
  // Not sampled upstream, so it shows only if OTEL_TRACES_SAMPLER is heeded.
  const traceparent = newTraceparent().replace(/01$/, '00');
  const run = await schedule.run({ traceparent });
  expect(run).toMatchObject({ status: 'SUCCESS', trace_id: traceIdOf(traceparent) });
  const trace = await traceWith(run.trace_id, SETTLED);
  expect(new Set(trace.map((span) => span['service.name']))).toEqual(new Set(SERVICE_NAMES));
  for (const expected of [
    { path: '/v1/traces', tenant: 'shop', 'deployment.environment.name': 'test' },
    {
      'http.route': '/v1/schedules/:id/trigger',
      'http.response.status_code': 202,
      parentSpanId: traceparent.slice(36, 52),
    },
    { 'gen_ai.operation.name': 'retrieval' },
    { 'gen_ai.operation.name': 'chat' },
    { 'messaging.system': 'nats', 'messaging.operation.type': 'send', 'service.name': 'generator' },
    { 'db.system.name': 'postgresql' },
    { 'service.name': 'dispatcher', 'http.response.status_code': 429 },
    { 'service.name': 'confirmer', 'http.request.method': 'GET', 'http.response.status_code': 200 },
  ]) {
    expect(trace).toContainEqual(expect.objectContaining(expected));
  }
});

it('keeps apart the traces of runs and tickets that share a batch', async () => {
  const runs = await Promise.all(Array.from({ length: 8 }, () => schedule.run()));
  for (const { trace_id, task_code } of runs) {
    const codes = (await traceWith(trace_id, SETTLED)).flatMap((span) => span['countersign.task_code'] ?? []);
    expect(new Set(codes)).toEqual(new Set([task_code]));
  }
  await system.actor('bot');
  const commands = ['A', 'B'].map((task_code) => ({ type: 'dispatch', task_code, title: 'T', executor: 'bot' }));
  await system.admin.ok('POST', '/v1/commands', commands);
  expect((await system.admin.ticket('A')).trace_id).not.toBe((await system.admin.ticket('B')).trace_id);
});

it('leads from an alert to the span at fault, and explains the run at the command line', async () => {
  schedule.site.faults.answer('send', { status: 403 });
  await schedule.run();
  const { trace_id, task_code } = await alertIn(system.admin, 'firing', { kind: 'run_failed' });
  const ending = (await traceWith(trace_id, SETTLED)).find((span) => span['error.type'] === 'platform_refused');
  expect(ending.status).toMatchObject({ code: 2, message: expect.stringContaining('HTTP 403') });
  const { stdout } = await system.cli(['run', 'explain', task_code]);
  expect(stdout).toMatch(/^status +FAILED\n.*cause +The receiver answered HTTP 403.* dispatch.*What to do:\n/s);
});

it('serves metrics of every service, with no code of a ticket in a label', async () => {
  const { text } = await probe('/metrics');
  for (const service of SERVICE_NAMES) {
    expect(text).toContain(`countersign_ready{service="${service}"} 1`);
    expect(text).toContain(`countersign_dead_letters{service="${service}"} 0`);
  }
  expect(text).toContain('countersign_effective_rate{service="confirmer"} 0.9\n');
  expect(text).toContain('countersign_runs_ended_total{channel="tea",status="SUCCESS"} 9\n');
  expect(text).toContain('countersign_alerts_firing{service="confirmer",kind="run_failed"} 1\n');
  expect(text).not.toContain('run:');
});

it('is alive but not ready while the database is away', async () => {
  expect((await probe('/readyz')).status).toBe(200);
  await system.stack.servers.postgres.stop();
  expect(await probe('/readyz')).toMatchObject({ status: 503, text: expect.stringContaining('scheduler: PostgreSQL') });
  expect((await probe('/healthz')).status).toBe(200);
  expect((await probe('/metrics')).text).toContain('countersign_ready{service="gateway"} 0');
  await system.stack.servers.postgres.start();
  await until(async () => (await probe('/readyz')).status === 200);
});

it('says so when spans cannot be exported', async () => {
  isCollectorBroken = true;
  await system.admin.get('/v1/stats');
  await until(() => system.logs().some(({ msg }) => msg.startsWith('Spans could not be exported')));
});

it('refuses to start with an exporter that it lacks', async () => {
  const env = { DATABASE_URL: system.database_url, NATS_URL: system.nats_url, OTEL_TRACES_EXPORTER: 'jaeger' };
  const { code, stderr } = await runProgram(['serve', 'scheduler'], env);
  expect([code, stderr]).toEqual([1, expect.stringContaining('Set OTEL_TRACES_EXPORTER to otlp, zipkin or none.')]);
});

it('has a runbook entry for every kind of alert', () => {
  const runbook = readFileSync(join(import.meta.dirname, '../docs/reference/runbook.md'), 'utf8');
  expect(ALERT_KINDS.filter((kind) => !runbook.includes(`\n## \`${kind}\`\n`))).toEqual([]);
});
