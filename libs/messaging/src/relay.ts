import { sql } from 'kysely';
import { HOT, WITHOUT_FSYNC } from '@countersign/database';
import { LRUCache } from 'lru-cache';
import { MESSAGE_BYTES_MAX } from './broker.ts';
import { distinctValues } from './distinct.ts';
import { repeatAsLeader } from './lease.ts';
import { packBodies, wakeSubject } from './outbox.ts';
import type { ServiceCore } from './service.ts';
import { ensureStream } from './streams.ts';

const ROWS_PER_SUBJECT_MAX = 500;
const REST_MS_MAX = 60_000;
const AFTER_REFUSAL_MS = 500;
const FRESH_MS = 5000;
const FRESH_BYTES_MAX = 8 * 1024 * 1024;
const [OPEN, CLOSE] = [Buffer.from('['), Buffer.from(']')];

interface Pending {
  readonly subject: string;
  readonly ids: number[];
  readonly bodies: Buffer[];
}

/**
 * Publishes committed outbox rows and then deletes them, so a crash can only repeat a message. Each subject goes in
 * id order, and apart from the others, so a full stream holds up only itself. The lease spares needless repeats;
 * order does not depend on it, since any relay starts from the oldest row.
 */
export function relayOutbox(service: ServiceCore): void {
  /** When to try again, for each subject whose last publish failed. */
  const retryAt = new Map<string, number>();
  /** Bodies that this replica has just written, which it need not read back. The table still says what is committed. */
  const fresh = new LRUCache<number, Buffer>({
    max: 1000,
    ttl: FRESH_MS,
    maxSize: FRESH_BYTES_MAX,
    sizeCalculation: ({ length }) => length,
  });
  service.signals.on('outbox', (id: number, body: Buffer) => fresh.set(id, body));

  async function publish({ subject, ids, bodies }: Pending): Promise<number[]> {
    try {
      if (retryAt.has(subject)) await ensureStream(service, subject);
      for (const body of packBodies(bodies))
        await service.jetstream.publish(subject, Buffer.concat([OPEN, body, CLOSE]));
      for (const id of ids) fresh.delete(id);
      retryAt.delete(subject);
      return ids;
    } catch (err) {
      if (!retryAt.has(subject))
        service.log.warn({ err, subject }, 'NATS did not take a message; it waits in the outbox');
      retryAt.set(subject, Date.now() + AFTER_REFUSAL_MS);
      return [];
    }
  }

  const { wake } = repeatAsLeader(service, 'relay', async () => {
    const resting = [...retryAt].filter(([, at]) => at > Date.now()).map(([subject]) => subject);
    const pending = await service.pulse.watch('relay', () => readPending(service, resting, new Map(fresh)));
    if (pending.length === 0) return resting.length > 0 ? AFTER_REFUSAL_MS : REST_MS_MAX;
    const isAll = pending.every(
      ({ ids, bodies }) => ids.length < ROWS_PER_SUBJECT_MAX && bytesOf(bodies) < MESSAGE_BYTES_MAX,
    );
    const published = (await Promise.all(pending.map(publish))).flat();
    await sql`${HOT} delete from outbox where subject = any(${pending.map(({ subject }) => subject)})
      and id = any(${published}) and ${WITHOUT_FSYNC}`.execute(service.sql);
    // A commit since the read has rung the bell, which cuts the rest short.
    return isAll && retryAt.size === 0 ? REST_MS_MAX : 0;
  });
  service.signals.on('unrelayed', wake);
  service.nats.subscribe(wakeSubject(service.name), { callback: wake });
}

function bytesOf(bodies: readonly Buffer[]): number {
  return bodies.reduce((bytes, { length }) => bytes + length, 0);
}

/** The oldest rows of each subject, up to about one message's worth. */
async function readPending(service: ServiceCore, except: string[], known: Map<number, Buffer>): Promise<Pending[]> {
  const { rows } = await sql<{ subject: string; id: number; body: string | null }>`
    ${HOT} with recursive ${distinctValues('subjects', 'outbox', 'subject')}
    select subject, id, case when id <> all(${[...known.keys()]}::bigint[]) then body end as body from subjects, lateral (
      select *, sum(octet_length(body)) over (order by id) - octet_length(body) as bytes_before
      from (select * from outbox where subject = subjects.value order by id limit ${ROWS_PER_SUBJECT_MAX}) oldest
    ) sized
    where bytes_before < ${MESSAGE_BYTES_MAX} and subjects.value <> all(${except})`.execute(service.sql);
  const bySubject = new Map<string, Pending>();
  for (const { subject, id, body } of rows.toSorted((a, b) => a.id - b.id)) {
    const pending = bySubject.get(subject) ?? { subject, ids: [], bodies: [] };
    pending.ids.push(id);
    pending.bodies.push(known.get(id) ?? Buffer.from(body ?? ''));
    bySubject.set(subject, pending);
  }
  return [...bySubject.values()];
}
