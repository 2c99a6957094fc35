import { hash } from 'node:crypto';
import { sql, type QueryExecutorProvider } from 'kysely';
import { storable } from '@countersign/contracts';
import { traceIdOf } from '@countersign/telemetry';
import type { ServiceCore } from './service.ts';
import type { UnitCore } from './transact.ts';

export const JOB_ORIGIN = 'job:';
export const KAFKA_ORIGIN = 'kafka:';
/** A header with the origin of a replayed message. One from Kafka comes back over NATS, and is answered on Kafka. */
export const REPLAYED_FROM = 'Countersign-Replayed-From';

export interface DeadLetter {
  /** The subject that it came on, `kafka:` and its topic, or `job:` and the job's kind. */
  readonly origin: string;
  readonly body: Uint8Array | string;
  readonly cause: string;
  readonly traceId?: string;
}

/** Stored before the message is acknowledged. A redelivery of the same bytes adds no second row. */
export async function storeDeadLetter(
  { log }: ServiceCore,
  executor: QueryExecutorProvider,
  { origin, body, cause, traceId }: DeadLetter,
): Promise<void> {
  const bytes = Buffer.from(body);
  await sql`
    insert into dead_letter (origin, body, cause, trace_id, fingerprint)
    values (${origin}, ${bytes}, ${storable(cause, 2000)}, ${traceId ?? null}, ${hash('sha256', origin) + hash('sha256', bytes)})
    on conflict (fingerprint) do nothing`.execute(executor);
  log.error({ origin, cause, trace_id: traceId }, 'Set aside as a dead letter');
}

export interface DeadJob {
  readonly key: string;
  readonly lane: string;
  readonly payload: { readonly traceparent: string };
  readonly progress: unknown;
}

/** Replaying it adds the job again, with its progress. */
export function storeDeadJob(unit: UnitCore, kind: string, job: DeadJob, cause: string): Promise<void> {
  const { key, lane, payload, progress } = job;
  return storeDeadLetter(unit.service, unit.db, {
    origin: JOB_ORIGIN + kind,
    body: JSON.stringify({ key, lane, payload, progress }),
    cause,
    traceId: traceIdOf(payload.traceparent),
  });
}
