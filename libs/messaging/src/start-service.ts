import { EventEmitter, setMaxListeners } from 'node:events';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { sql, type Kysely } from 'kysely';
import { pingOf, resealOf, vitalsOf } from '@countersign/contracts';
import { connectDatabase, loadSecretBox, migrate, SetupError, reseal, type SecretBox } from '@countersign/database';
import { createLogger, createTracer, type Logger, type Tracer } from '@countersign/telemetry';
import { pollForLeftWork } from './backstop.ts';
import { connectBroker } from './broker.ts';
import { serveDeadLetters } from './dead-letter-api.ts';
import { waitOut } from './outage.ts';
import { Pulse } from './pulse.ts';
import { relayOutbox } from './relay.ts';
import { serve } from './rpc-server.ts';
import type { Service, ServiceDefinition } from './service.ts';
import { messagingMigrations } from './tables.ts';
import { readBacklog, readVitals } from './vitals.ts';

export interface Connections {
  readonly databaseUrl: string;
  readonly natsUrl: string;
}

export interface RunningService<Tables> {
  readonly service: Service<Tables>;
  stop(): Promise<void>;
}

/** Migrates, and starts one replica. An outage at any step undoes the start, which is then made again. */
export async function startService<Tables>(
  definition: ServiceDefinition<Tables>,
  connections: Connections,
): Promise<RunningService<Tables>> {
  const log = createLogger(definition.name);
  const tracer = await createTracer(definition.name, log).catch((cause: unknown) => {
    throw cause instanceof RangeError ? new SetupError(cause.message) : cause;
  });
  const endTracing = (): Promise<void> =>
    tracer.shutdown().catch((err: unknown) => log.warn({ err }, 'The last spans could not be exported'));

  const running = await waitOut({ log, stopping: new AbortController().signal }, () =>
    startOnce(definition, connections, log, tracer),
  ).catch(async (error: unknown) => {
    await endTracing();
    throw error;
  });
  log.info('Started');

  async function stop(): Promise<void> {
    await running.stop();
    await endTracing();
    log.info('Stopped');
  }
  return { service: running.service, stop };
}

async function startOnce<Tables>(
  definition: ServiceDefinition<Tables>,
  { databaseUrl, natsUrl }: Connections,
  log: Logger,
  tracer: Tracer,
): Promise<RunningService<Tables>> {
  const { name, schema, migrations, sharedSchemas = {} } = definition;
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);

  await migrate(databaseUrl, schema, { messaging: messagingMigrations, service: migrations }, log);
  for (const [shared, library] of Object.entries(sharedSchemas)) await migrate(databaseUrl, shared, { library }, log);
  const nats = await connectBroker(natsUrl, name, log);
  const db = connectDatabase<Tables>(databaseUrl, schema, log);
  const drains: (() => Promise<void>)[] = [];
  const checks: (() => Promise<unknown>)[] = [() => sql`select 1`.execute(db)];
  let secrets: SecretBox | undefined;

  const service: Service<Tables> = {
    log,
    stopping: stop.signal,
    name,
    db,
    sql: db as Kysely<unknown>,
    nats,
    jetstream: jetstream(nats),
    streams: await jetstreamManager(nats, { checkAPI: false }),
    tracer,
    pulse: new Pulse(),
    gauges: [() => readBacklog(service)],
    signals: new EventEmitter(),
    takers: new Map(),
    secrets: async () => (secrets ??= await loadSecretBox(db)),
    onPing: (check) => void checks.push(check),
    onStop: (drain) => void drains.push(drain),
  };

  async function stopService(): Promise<void> {
    stop.abort();
    for (const result of await Promise.allSettled(drains.map((drain) => drain()))) {
      if (result.status === 'rejected')
        log.warn({ err: result.reason }, 'Stopped with work in hand; it will be taken up again');
    }
    await nats
      .flush()
      .catch((err: unknown) => log.warn({ err }, 'Stopped with acks unsent; those messages will come again'));
    await Promise.all([nats.close(), db.destroy()]);
  }

  try {
    relayOutbox(service);
    pollForLeftWork(service);
    serveDeadLetters(service);
    await definition.start(service);
  } catch (error) {
    await stopService();
    throw error;
  }
  serve(service, vitalsOf(name), () => readVitals(service));
  serve(service, resealOf(name), async () => {
    const box = await service.secrets();
    return { key_id: box.keyId, resealed: await reseal(db, [schema, ...Object.keys(sharedSchemas)], box) };
  });
  // Last, so that a service which answers a ping answers everything.
  serve(service, pingOf(name), () => Promise.all(checks.map((check) => check())).then(() => null));
  return { service, stop: stopService };
}
