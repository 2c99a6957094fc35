import { sql } from 'kysely';
import { HOT } from '@countersign/database';
import { takeBatch } from './batch.ts';
import { MESSAGE_BYTES_MAX } from './broker.ts';
import type { UnitCore } from './transact.ts';

const ONE_MESSAGE = { weightMax: MESSAGE_BYTES_MAX, weigh: ({ length }: Buffer): number => length + 1 };
const COMMA = Buffer.from(',');

/** Checked before the commit, since a row that the broker refuses would hold up its subject for good. */
export function encodeItem(item: unknown): Buffer {
  const json = Buffer.from(JSON.stringify(item));
  if (json.length > MESSAGE_BYTES_MAX) throw new RangeError(`An item of ${json.length} bytes does not fit a message`);
  return json;
}

/** Joins JSON texts with commas into pieces that each fit a message once in brackets. */
export function packBodies(texts: readonly Buffer[]): Buffer[] {
  const [left, bodies]: [Buffer[], Buffer[]] = [[...texts], []];
  while (left.length > 0) {
    const parts: Buffer[] = [];
    for (const text of takeBatch(left, ONE_MESSAGE)) parts.push(COMMA, text);
    bodies.push(Buffer.concat(parts).subarray(1));
  }
  return bodies;
}

/**
 * Called last in a transaction, while it holds its row locks: a later change to the same row then gets a higher id,
 * and the relay publishes in id order.
 */
export function writeOutbox({ service, enqueue, afterCommit }: UnitCore, items: ReadonlyMap<string, Buffer[]>): void {
  const written = [...items].flatMap(([subject, texts]) => packBodies(texts).map((body) => ({ subject, body })));
  const values = sql.join(written.map(({ subject, body }) => sql`(${subject}, ${body})`));
  enqueue(sql<{ id: number }>`${HOT} insert into outbox (subject, body) values ${values} returning id`, (rows) =>
    // Not before: after a crash, PostgreSQL may give an uncommitted id to another row.
    afterCommit(() => {
      rows.forEach(({ id }, index) => service.signals.emit('outbox', id, written[index]?.body));
      service.nats.publish(wakeSubject(service.name));
    }),
  );
}

/** Reaches the replica that relays, whichever committed. A lost wake-up costs one polling interval. */
export function wakeSubject(service: string): string {
  return `cs.wake.${service}`;
}
