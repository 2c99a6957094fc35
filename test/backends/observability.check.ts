import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { SERVICE_NAMES } from '@countersign/contracts';
import { freePort } from '../../cli/src/stack/ports.ts';
import { killProcess, startSystem, tracedSchedule, until, type System } from '../support/index.ts';

const DEPLOY = join(import.meta.dirname, '../../deploy');
const ANY_PORT = '127.0.0.1:0';
const children: ChildProcess[] = [];
let system: System;
let schedule: Awaited<ReturnType<typeof tracedSchedule>>;
let [jaeger, prometheus] = ['', ''];

/** Not one that the system picks: Jaeger's listeners on `ANY_PORT` could be given it again. */
const freeAddress = async () => `127.0.0.1:${await freePort('127.0.0.1')}`;

/** Starts a program from the PATH, and waits until this address answers. */
async function launch(program: string, flags: Record<string, string>, readyUrl: string) {
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  await once(child, 'spawn');
  children.push(child);
  await until(async () => (await fetch(readyUrl)).ok);
}

const read = async (url: string): Promise<any> => (await fetch(url)).json();
async function query(expression: string): Promise<any[]> {
  const answer = await read(`http://${prometheus}/api/v1/query?query=${encodeURIComponent(expression)}`);
  expect(answer.error).toBeUndefined();
  return answer.data.result;
}

beforeAll(async () => {
  const zipkin = await freeAddress();
  [jaeger, prometheus] = [await freeAddress(), await freeAddress()];
  const unused = ['admin.http', 'collector.grpc-server', 'collector.http-server', 'http-server', 'query.grpc-server'];
  const unusedUdp = ['jaeger-binary', 'jaeger-compact', 'zipkin-compact'];
  const jaegerFlags = {
    ...Object.fromEntries(unused.map((server) => [`${server}.host-port`, ANY_PORT])),
    ...Object.fromEntries(unusedUdp.map((server) => [`processor.${server}.server-host-port`, ANY_PORT])),
    'collector.grpc-server.host-port': await freeAddress(),
    'collector.zipkin.host-port': zipkin,
    'query.http-server.host-port': jaeger,
    'log-level': 'error',
  };
  await launch('jaeger-all-in-one', jaegerFlags, `http://${jaeger}/api/services`);

  // The packaged Jaeger is older than its OTLP receiver, so the spans go by its Zipkin port.
  const env = {
    OTEL_TRACES_EXPORTER: 'zipkin',
    OTEL_EXPORTER_ZIPKIN_ENDPOINT: `http://${zipkin}/api/v2/spans`,
    OTEL_BSP_SCHEDULE_DELAY: '200',
  };
  system = await startSystem({ singleProcess: false, env });
  schedule = await tracedSchedule(system.admin, 'tea');

  // The shipped files, but faster, and with the local stack's targets in place of the containers'.
  const targets = JSON.stringify(join(system.dataDir, 'prometheus-targets.json'));
  const config = readFileSync(join(DEPLOY, 'prometheus.yml'), 'utf8')
    .replaceAll('15s', '2s')
    .replace(/dns_sd_configs:.*/s, `file_sd_configs: [{ files: [${targets}] }]\n`);
  writeFileSync(join(system.home, 'prometheus.yml'), config);
  copyFileSync(join(DEPLOY, 'prometheus-rules.yml'), join(system.home, 'prometheus-rules.yml'));
  const prometheusFlags = {
    'config.file': join(system.home, 'prometheus.yml'),
    'storage.tsdb.path': join(system.home, 'series'),
    'web.listen-address': prometheus,
    'log.level': 'error',
  };
  await launch('prometheus', prometheusFlags, `http://${prometheus}/-/ready`);
});

afterAll(async () => {
  await Promise.all(children.filter(({ spawnfile }) => spawnfile === 'prometheus').map(killProcess));
  await system?.stop();
  await Promise.all([...children.map(killProcess), schedule?.close()]);
});

it("reads a whole run's trace back from Jaeger", async () => {
  const { status, trace_id } = await schedule.run();
  expect(status).toBe('SUCCESS');
  const steps = [
    'gateway: POST /v1/schedules/:id/trigger',
    'scheduler: slot due',
    'task-service: ticket dispatch',
    'generator: retrieval tea',
    'generator: chat scripted',
    'dispatcher: send post',
    'confirmer: confirm post',
    'task-service: ticket accept',
  ];
  await expect
    .poll(
      async () => {
        const [trace] = (await read(`http://${jaeger}/api/traces/${trace_id}`)).data ?? [];
        return trace?.spans.map((span: any) => `${trace.processes[span.processID].serviceName}: ${span.operationName}`);
      },
      { timeout: 30_000 },
    )
    .toEqual(expect.arrayContaining(steps));
});

it('has Prometheus scrape every service, and answer every query of the dashboard', async () => {
  await until(
    async () => (await query('up == 1 and on (instance) countersign_ready == 1')).length === SERVICE_NAMES.length,
  );
  schedule.site.faults.answer('send', { status: 403 });
  await schedule.run();
  // While the platform holds this one, there is a job to show.
  const hold = schedule.site.faults.hold('send', 'before');
  const held = schedule.run();
  const { panels } = JSON.parse(readFileSync(join(DEPLOY, 'grafana/dashboards/countersign.json'), 'utf8'));
  const expressions = panels.flatMap(({ targets }: any) => targets.map(({ expr }: any) => expr));
  for (const expression of expressions) {
    await expect
      .poll(() => query(expression.replaceAll('$__rate_interval', '1m')), { timeout: 30_000, message: expression })
      .not.toEqual([]);
  }
  await hold.release();
  await held;
});

it('has Prometheus load the rules, which notice a low rate and a stopped service', async () => {
  await system.service('scheduler').stop();
  const rules = await until(async () => {
    const [group] = (await read(`http://${prometheus}/api/v1/rules`)).data.groups;
    const active = group.rules.filter(({ alerts }: any) => alerts.length > 0).map(({ name }: any) => name);
    return active.includes('CountersignRateLow') && active.includes('CountersignServiceSilent') && group.rules;
  });
  expect(rules.map(({ health }: any) => health)).toEqual(Array(7).fill('ok'));
  const summaries = rules.flatMap(({ alerts }: any) => alerts.map(({ annotations }: any) => annotations.summary));
  expect(summaries).toContain('No replica of scheduler answers.');
});
