import { sql, type SelectQueryBuilder } from 'kysely';
import { z } from 'zod';
import { readCursor, toPage, type Page } from '@countersign/contracts';

interface Listing<Row, Item> {
  /** The columns that order the list and together name one row, each with the shape of its value in a cursor. */
  readonly by: { readonly [Column in keyof Row]?: z.ZodType };
  readonly direction?: 'asc' | 'desc';
  readonly view: (row: Row) => Item;
}

/** One page of a query's rows, from just past the row that the cursor names. */
export async function selectPage<Tables, From extends keyof Tables, Row, Item>(
  query: SelectQueryBuilder<Tables, From, Row>,
  { limit, cursor }: { readonly limit: number; readonly cursor?: string },
  { by, direction = 'asc', view }: Listing<Row, Item>,
): Promise<Page<Item>> {
  const columns = Object.keys(by) as (keyof Row & string)[];
  const last = readCursor(cursor, z.tuple(Object.values(by) as [z.ZodType]));
  const order = columns.map((column) => sql.ref(column));
  const past = direction === 'asc' ? sql`>` : sql`<`;
  const rest = last ? query.where(sql<boolean>`(${sql.join(order)}) ${past} (${sql.join(last)})`) : query;
  const ordered = order.reduce((sorted, column) => sorted.orderBy(column, direction), rest);
  const rows = (await ordered.limit(limit + 1).execute()) as Row[];
  return toPage(rows, limit, view, (row) => columns.map((column) => row[column]));
}
