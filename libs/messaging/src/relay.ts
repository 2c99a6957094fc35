import { randomUUID } from 'node:crypto';
import { sql, type RawBuilder } from 'kysely';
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
/** Published rows wait this long for a pass that has other work too. */
const BEFORE_DELETING_MS = 100;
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
  /** What the last pass published, and under which epoch. The next one deletes it as it reads. */
  let last: { readonly epoch: number; readonly published: readonly Pending[] } | undefined;

  async function publish(pending: Pending): Promise<Pending[]> {
    const { subject, ids, bodies } = pending;
    try {
      if (retryAt.has(subject)) await ensureStream(service, subject);
      for (const body of packBodies(bodies))
        await service.jetstream.publish(subject, Buffer.concat([OPEN, body, CLOSE]));
      for (const id of ids) fresh.delete(id);
      retryAt.delete(subject);
      return [pending];
    } catch (err) {
      if (!retryAt.has(subject))
        service.log.warn({ err, subject }, 'NATS did not take a message; it waits in the outbox');
      retryAt.set(subject, Date.now() + AFTER_REFUSAL_MS);
      return [];
    }
  }

  const { wake, stopped } = repeatAsLeader(service, 'relay', async (_lease, epoch) => {
    const resting = [...retryAt].filter(([, at]) => at > Date.now()).map(([subject]) => subject);
    const done = last?.epoch === epoch ? last.published : [];
    last = undefined;
    const pending = await service.pulse.watch('relay', () => readPending(service, done, resting, new Map(fresh)));
    if (pending.length === 0) return resting.length > 0 ? AFTER_REFUSAL_MS : REST_MS_MAX;
    const isAll = pending.every(
      ({ ids, bodies }) => ids.length < ROWS_PER_SUBJECT_MAX && bytesOf(bodies) < MESSAGE_BYTES_MAX,
    );
    last = { epoch, published: (await Promise.all(pending.map(publish))).flat() };
    // A commit since the read has rung the bell, which cuts the rest short.
    return isAll ? BEFORE_DELETING_MS : 0;
  });
  service.onStop(async () => {
    await stopped;
    if (last) await deletion(last.published).execute(service.sql);
  });

  const replica = randomUUID();
  service.signals.on('unrelayed', wake);
  service.signals.on('outbox', (rows: readonly { id: number; body: Buffer }[]) => {
    for (const { id, body } of rows) fresh.set(id, body);
    wake();
    service.nats.publish(wakeSubject(service.name), replica);
  });
  service.nats.subscribe(wakeSubject(service.name), {
    callback: (_error, message) => {
      if (message.string() !== replica) wake();
    },
  });
}

function deletion(published: readonly Pending[]): RawBuilder<unknown> {
  return sql`delete from outbox where subject = any(${published.map(({ subject }) => subject)}::text[])
    and id = any(${published.flatMap(({ ids }) => ids)}::bigint[]) and ${WITHOUT_FSYNC}`;
}

function bytesOf(bodies: readonly Buffer[]): number {
  return bodies.reduce((bytes, { length }) => bytes + length, 0);
}

/** Deletes what is `done`, and gives the oldest other rows of each subject, up to about one message's worth. */
async function readPending(
  service: ServiceCore,
  done: readonly Pending[],
  except: string[],
  known: Map<number, Buffer>,
): Promise<Pending[]> {
  const { rows } = await sql<{ subject: string; id: number; body: string | null }>`
    ${HOT} with recursive ${distinctValues('subjects', 'outbox', 'subject')}, deleted as (${deletion(done)})
    select subject, id, case when id <> all(${[...known.keys()]}::bigint[]) then body end as body from subjects, lateral (
      select *, sum(octet_length(body)) over (order by id) - octet_length(body) as bytes_before
      from (
        select * from outbox where subject = subjects.value and id <> all(${done.flatMap(({ ids }) => ids)}::bigint[])
        order by id limit ${ROWS_PER_SUBJECT_MAX}) oldest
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
