import { sql } from 'kysely';
import { inKeyOrder, insertRows, type Columns } from '@countersign/database';
import type { UnitCore } from './transact.ts';

interface EventKey {
  readonly task_code: string;
  readonly seq: number;
}

const keyOf = ({ task_code, seq }: EventKey): string => `${task_code} ${seq}`;

/** A consumer's dedupe check: records events in a table keyed by `task_code` and `seq`, and returns the new ones. */
export async function firstSeen<Item extends EventKey>(
  { db }: UnitCore,
  table: string,
  items: readonly Item[],
  alsoStored: Columns<Item> = {},
): Promise<Item[]> {
  const insert = insertRows(table, inKeyOrder(items, keyOf), {
    task_code: ['text', ({ task_code }) => task_code],
    seq: ['int', ({ seq }) => seq],
    ...alsoStored,
  });
  const { rows } = await sql<EventKey>`${insert} on conflict do nothing returning task_code, seq`.execute(db);
  const unseen = new Set(rows.map(keyOf));
  return items.filter((item) => unseen.delete(keyOf(item)));
}
