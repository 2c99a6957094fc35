import { sql, type RawBuilder } from 'kysely';

const PAGE_BYTES = 8 * 1024 * 1024;
/** Names, times and the other short columns. */
const ROW_BYTES = 400;

export const LONG_EVENT_COLUMNS = ['reason', 'evidence_ref', 'evidence', 'changes', 'facts'];

/**
 * A query for the `key` of the row that fills a page, if one does. Rows differ in size a thousandfold, so a count alone
 * bounds nothing. It measures no further than that row.
 */
export function rowThatFills(
  rows: RawBuilder<unknown>,
  { key, order, long }: { readonly key: string; readonly order: RawBuilder<unknown>; readonly long: readonly string[] },
): RawBuilder<{ key: number }> {
  const bytes = sql`${sql.lit(ROW_BYTES)} + octet_length(concat(${sql.join(long.map((column) => sql.ref(column)))}))`;
  return sql`select key from (
      select ${sql.ref(key)} as key, sum(${bytes}) over (order by ${order} rows unbounded preceding) as total
      from ${rows}) measured
    where total >= ${sql.lit(PAGE_BYTES)} limit 1`;
}
