import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { SetupError } from '@countersign/database';
import { messageOf } from '@countersign/telemetry';
import { exposition, type Reading } from '@countersign/telemetry/metrics';
import type { ServiceCore } from './service.ts';

/** Within the time that probes and scrapes usually allow. */
const PATIENCE_MS = 3000;

interface Answer {
  readonly status?: number;
  readonly type?: string;
  readonly text: string;
}

/** The services of this process; undefined until all have started. */
type Services = () => readonly ServiceCore[] | undefined;

const ROUTES: Record<string, (services: ReturnType<Services>) => Promise<Answer> | Answer> = {
  // Fails only for what a restart can mend.
  '/healthz': (services = []) =>
    verdict(services.flatMap(({ name, pulse }) => pulse.stuck().map((step) => `${name}: "${step}" is stuck`))),
  '/readyz': async (services) =>
    verdict(services ? (await Promise.all(services.map(obstacles))).flat() : ['Starting; waiting for the servers']),
  '/metrics': async (services = []) => exposition((await Promise.all(services.map(readGauges))).flat()),
};

/** Serves liveness, readiness and metrics if COUNTERSIGN_HEALTH_PORT is set, and tells the port. */
export async function serveHealth(services: Services): Promise<number | undefined> {
  const { COUNTERSIGN_HEALTH_PORT: port, COUNTERSIGN_HEALTH_HOST: host = '127.0.0.1' } = process.env;
  if (!port) return undefined;
  const server = createServer((request, response) => {
    const route = ROUTES[request.url?.split('?')[0] ?? ''];
    void Promise.resolve(route?.(services()) ?? { status: 404, text: `Try ${Object.keys(ROUTES).join(', ')}.\n` })
      .catch((error: unknown): Answer => ({ status: 500, text: `${messageOf(error)}\n` }))
      .then(({ status = 200, type = 'text/plain; charset=utf-8', text }: Answer) =>
        response.writeHead(status, { 'content-type': type }).end(text),
      );
  });
  try {
    await once(server.listen(Number(port), host).unref(), 'listening');
  } catch (cause) {
    const advice = 'Check COUNTERSIGN_HEALTH_HOST and COUNTERSIGN_HEALTH_PORT.';
    throw new SetupError(`Cannot listen on ${host}:${port}: ${messageOf(cause)}. ${advice}`);
  }
  return (server.address() as AddressInfo).port;
}

function verdict(problems: readonly string[]): Answer {
  return problems.length === 0 ? { text: 'ok\n' } : { status: 503, text: `${problems.join('\n')}\n` };
}

async function obstacles({ name, sql: db, nats, pulse, stopping }: ServiceCore): Promise<string[]> {
  if (stopping.aborted) return [`${name}: stopping`];
  const reach = (server: string, trip: Promise<unknown>): Promise<string[]> =>
    inTime(trip).then(
      () => [],
      (error: unknown) => [`${server}: ${messageOf(error)}`],
    );
  const unreachable = await Promise.all([reach('PostgreSQL', sql`select 1`.execute(db)), reach('NATS', nats.flush())]);
  return [
    ...unreachable.flat(),
    ...pulse.stuck().map((step) => `"${step}" is stuck`),
    ...pulse.failing().map((loop) => `"${loop}" keeps failing`),
  ].map((problem) => `${name}: ${problem}`);
}

/** A gauge that cannot be read is absent, never stale, and the others still show. */
async function readGauges(service: ServiceCore): Promise<Reading[]> {
  const unread = (err: unknown): Reading[] => {
    service.log.warn({ err }, 'Some metrics could not be read');
    return [];
  };
  const ready = obstacles(service).then(({ length }): Reading[] => [
    { name: 'ready', help: '1 while the service reaches its servers and makes progress.', value: length > 0 ? 0 : 1 },
  ]);
  const readings = await Promise.all([ready, ...service.gauges.map((read) => inTime(read()).catch(unread))]);
  return readings.flat().map((reading) => ({ ...reading, labels: { service: service.name, ...reading.labels } }));
}

function inTime<Result>(work: Promise<Result>): Promise<Result> {
  const timeout = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
    throw new Error(`no answer within ${PATIENCE_MS} ms`);
  });
  return Promise.race([work, timeout]);
}
