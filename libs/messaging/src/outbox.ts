import { sql, type QueryExecutorProvider } from 'kysely';
import { MESSAGE_BYTES_MAX } from './broker.ts';

/** Joins JSON texts with commas into the fewest pieces that each fit a message once in brackets. */
export function packBodies(texts: readonly string[]): string[] {
  const bodies: string[][] = [];
  let bytes = Infinity;
  for (const text of texts) {
    const size = Buffer.byteLength(text) + 1;
    // Checked before the commit, since a row that the broker refuses would hold up its subject for good.
    if (size > MESSAGE_BYTES_MAX) throw new RangeError(`An item of ${size} bytes does not fit a message`);
    if (bytes + size > MESSAGE_BYTES_MAX) {
      bodies.push([]);
      bytes = 0;
    }
    bodies.at(-1)?.push(text);
    bytes += size;
  }
  return bodies.map((body) => body.join(','));
}

/**
 * Called last in a transaction, while it holds its row locks: a later change to the same row then gets a higher id,
 * and the relay publishes in id order.
 */
export async function writeOutbox(
  transaction: QueryExecutorProvider,
  items: ReadonlyMap<string, string[]>,
): Promise<void> {
  const rows = [...items].flatMap(([subject, texts]) => packBodies(texts).map((body) => sql`(${subject}, ${body})`));
  await sql`insert into outbox (subject, body) values ${sql.join(rows)}`.execute(transaction);
}

/** Reaches the replica that relays, whichever committed. A lost wake-up costs one polling interval. */
export function wakeSubject(service: string): string {
  return `cs.wake.${service}`;
}
