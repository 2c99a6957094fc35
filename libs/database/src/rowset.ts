import { sql, type RawBuilder } from 'kysely';

type ColumnType = 'text' | 'int' | 'bigint' | 'boolean' | 'timestamptz' | 'jsonb' | 'json';

/** For each column, its SQL type and how to read it from an item. JSON columns take values, not JSON text. */
export type Columns<Item> = Readonly<Record<string, readonly [ColumnType, (item: Item) => unknown]>>;

/**
 * Items as a table for a `from` clause, named `alias`. It binds one array per column, so a statement has the same
 * text, and stays within PostgreSQL's limit on parameters, whatever the size of the batch.
 */
export function rowset<Item>(alias: string, items: readonly Item[], columns: Columns<Item>): RawBuilder<unknown> {
  const sources = Object.values(columns).map(([type, read]) =>
    type === 'jsonb' || type === 'json'
      ? // One JSON array spares each value the second escaping that an array literal needs.
        sql`${sql.raw(type)}_array_elements(${JSON.stringify(items.map((item) => read(item) ?? null))}::${sql.raw(type)})`
      : sql`unnest(${items.map(read)}::${sql.raw(type)}[])`,
  );
  const names = Object.keys(columns).map((name) => `"${name}"`);
  const selected = Object.values(columns).map(([type], index) =>
    type === 'jsonb' ? `nullif(${names[index]}, 'null') as ${names[index]}` : names[index],
  );
  return sql`(select ${sql.raw(selected.join(', '))} from rows from (${sql.join(sources)})
    as given(${sql.raw(names.join(', '))})) as ${sql.raw(alias)}`;
}

/** `insert into table (columns) select …`, to be followed by `on conflict` or `returning`. */
export function insertRows<Item>(table: string, items: readonly Item[], columns: Columns<Item>): RawBuilder<unknown> {
  const names = sql.join(Object.keys(columns).map((name) => sql.ref(name)));
  return sql`insert into ${sql.table(table)} (${names}) select * from ${rowset('new_rows', items, columns)}`;
}

/** Sorted by key with repeats dropped. Batches that write keys in one order cannot deadlock on them. */
export function inKeyOrder<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, item]) => item);
}
