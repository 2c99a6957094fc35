import { hash } from 'node:crypto';
import { sql, type QueryExecutorProvider } from 'kysely';
import { storable } from '@countersign/contracts';
import type { ServiceCore } from './service.ts';

export interface DeadLetter {
  /** The subject that it came on, or `job:` and the job's kind. */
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
