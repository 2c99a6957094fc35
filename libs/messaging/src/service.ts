import type { EventEmitter } from 'node:events';
import type { JetStreamClient, JetStreamManager } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';
import type { Kysely } from 'kysely';
import type { ServiceName } from '@countersign/contracts';
import type { Migrations, SecretBox } from '@countersign/database';
import type { Logger, Tracer } from '@countersign/telemetry';
import type { Reading } from '@countersign/telemetry/metrics';
import type { Taker } from './job-store.ts';
import type { Pulse } from './pulse.ts';

/** What the primitives need of a service, whatever its tables. */
export interface ServiceCore {
  readonly name: ServiceName;
  /** For SQL on the tables that every service has. */
  readonly sql: Kysely<unknown>;
  readonly nats: NatsConnection;
  readonly jetstream: JetStreamClient;
  readonly streams: JetStreamManager;
  readonly log: Logger;
  readonly tracer: Tracer;
  readonly pulse: Pulse;
  /** Each is called on a scrape, and never otherwise. */
  readonly gauges: (() => Promise<Reading[]>)[];
  /** Fires when the service is asked to stop: take no new work, and finish what is in hand. */
  readonly stopping: AbortSignal;
  /** Wake-ups within this replica, such as "a job of this kind was added". */
  readonly signals: EventEmitter;
  /** This replica's workers, by kind of job. */
  readonly takers: Map<string, Taker>;
  secrets(): Promise<SecretBox>;
  /** Registers a condition of readiness. While it throws a `Refusal`, the service's ping fails with that. */
  onPing(check: () => Promise<void>): void;
  /** Registers what must finish before the connections close. All of them start together. */
  onStop(drain: () => Promise<void>): void;
}

/** One running replica of a service. */
export interface Service<Tables> extends ServiceCore {
  readonly db: Kysely<Tables>;
}

export interface ServiceDefinition<Tables = unknown> {
  readonly name: ServiceName;
  readonly schema: string;
  readonly migrations: Migrations;
  /** Schemas of libraries that this service shares with another, by name. */
  readonly sharedSchemas?: Readonly<Record<string, Migrations>>;
  /** Registers its handlers, consumers, jobs and loops. */
  start(service: Service<Tables>): Promise<void> | void;
}
