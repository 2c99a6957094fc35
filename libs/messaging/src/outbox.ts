import { sql, type QueryExecutorProvider } from 'kysely';
import { HOT } from '@countersign/database';
import { MESSAGE_BYTES_MAX } from './broker.ts';
import type { ServiceCore } from './service.ts';

/** A character takes at most three bytes, so this many always fit a message. */
const BODY_CHARS_MAX = Math.floor(MESSAGE_BYTES_MAX / 3);

/** Joins JSON texts with commas into pieces that each fit a message once in brackets. */
export function packBodies(texts: readonly string[]): string[] {
  const bodies: string[][] = [];
  let chars = Infinity;
  for (const text of texts) {
    // Checked before the commit, since a row that the broker refuses would hold up its subject for good.
    if (text.length > BODY_CHARS_MAX && Buffer.byteLength(text) > MESSAGE_BYTES_MAX) {
      throw new RangeError(`An item of ${Buffer.byteLength(text)} bytes does not fit a message`);
    }
    if (chars + text.length >= BODY_CHARS_MAX) {
      bodies.push([]);
      chars = 0;
    }
    bodies.at(-1)?.push(text);
    chars += text.length + 1;
  }
  return bodies.map((body) => body.join(','));
}

/**
 * Called last in a transaction, while it holds its row locks: a later change to the same row then gets a higher id,
 * and the relay publishes in id order.
 */
export async function writeOutbox(
  { signals }: ServiceCore,
  db: QueryExecutorProvider,
  items: ReadonlyMap<string, string[]>,
): Promise<void> {
  const written = [...items].flatMap(([subject, texts]) =>
    packBodies(texts).map((body) => ({ subject, body: Buffer.from(body) })),
  );
  const values = sql.join(written.map(({ subject, body }) => sql`(${subject}, ${body})`));
  const { rows } = await sql<{
    id: number;
  }>`${HOT} insert into outbox (subject, body) values ${values} returning id`.execute(db);
  signals.emit(
    'outbox',
    rows.map(({ id }, index) => ({ id, body: written[index]?.body })),
  );
}

/** Reaches the replica that relays, whichever committed. A lost wake-up costs one polling interval. */
export function wakeSubject(service: string): string {
  return `cs.wake.${service}`;
}
