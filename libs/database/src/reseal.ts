import { sql, type Kysely } from 'kysely';
import { rowset } from './rowset.ts';
import type { SecretBox } from './secret-box.ts';

const PAGE = 500;

/**
 * Seals again, with the box's first key, whatever another key sealed, and says how many values that was. It finds them
 * by the rule that such a column's name starts with `sealed`, so a new table needs no code here.
 */
export async function reseal<Tables>(db: Kysely<Tables>, schemas: string[], box: SecretBox): Promise<number> {
  const { rows: columns } = await sql<{ schema: string; table: string; name: string }>`
    select table_schema as schema, table_name as table, column_name as name from information_schema.columns
    where table_schema = any(${schemas}) and column_name like 'sealed%' and data_type = 'text'`.execute(db);
  let count = 0;
  for (const { schema, table, name } of columns) {
    const [from, column] = [sql.id(schema, table), sql.id(name)];
    for (;;) {
      const { rows } = await sql<{ old: string }>`
        select ${column} as old from ${from} where ${column} not like ${`${box.keyId}.%`} limit ${PAGE}`.execute(db);
      if (rows.length === 0) break;
      const pairs = rowset('pair', rows, {
        before: ['text', ({ old }) => old],
        after: ['text', ({ old }) => box.seal(box.open(old))],
      });
      await sql`update ${from} set ${column} = pair.after from ${pairs} where ${column} = pair.before`.execute(db);
      count += rows.length;
    }
  }
  return count;
}
