import { sql, type RawBuilder } from 'kysely';
import { HOT } from './hot.ts';
import { textArray } from './text-array.ts';

type ColumnType = 'text' | 'int' | 'bigint' | 'boolean' | 'timestamptz' | 'jsonb' | 'json';

/** For each column, its SQL type and how to read it from an item. JSON columns take values, not JSON text. */
export type Columns<Item> = Readonly<Record<string, readonly [ColumnType, (item: Item) => unknown]>>;

/**
 * Items as a table for a `from` clause, named `alias`. It binds one array per column, so a statement stays within
 * PostgreSQL's limit on parameters whatever the size of the batch. Most columns of a batch hold one value throughout,
 * often null, and those are bound once.
 */
export function rowset<Item>(alias: string, items: readonly Item[], columns: Columns<Item>): RawBuilder<unknown> {
  const selected = Object.entries(columns).map(([name, [type, read]], index) => {
    const values = items.map((item) => read(item) ?? null);
    // The first column is always an array, since the arrays give the number of rows.
    const isConstant = index > 0 && values.every((value) => value === values[0]);
    return sql`${isConstant ? constant(type, values[0] ?? null) : spread(type, values)} as ${sql.raw(`"${name}"`)}`;
  });
  return sql`(select ${HOT} ${sql.join(selected)}) as ${sql.raw(alias)}`;
}

function constant(type: ColumnType, value: unknown): RawBuilder<unknown> {
  return sql`${value === null ? null : textOf(type, value)}::${sql.raw(type)}`;
}

function spread(type: ColumnType, values: unknown[]): RawBuilder<unknown> {
  const texts = values.map((value) => (value === null ? null : textOf(type, value)));
  return sql`unnest(${textArray(texts)}::text[])::${sql.raw(type)}`;
}

function textOf(type: ColumnType, value: unknown): string {
  if (type === 'json' || type === 'jsonb') return JSON.stringify(value);
  return value instanceof Date ? value.toISOString() : String(value);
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
