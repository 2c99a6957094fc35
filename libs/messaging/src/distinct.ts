import { sql, type RawBuilder } from 'kysely';
import { HOT } from '@countersign/database';

/** A recursive CTE `name(value)` that walks the distinct values of an indexed column, one index probe each. */
export function distinctValues(
  name: string,
  table: string,
  column: string,
  where: RawBuilder<unknown> = sql`true`,
): RawBuilder<unknown> {
  const [cte, from, value] = [sql.ref(name), sql.table(table), sql.ref(column)];
  return sql`${cte} (value) as (${HOT}
    (select ${value} from ${from} where ${where} order by 1 limit 1)
    union all
    select next.value from ${cte},
      lateral (select ${value} as value from ${from} where ${where} and ${value} > ${cte}.value order by 1 limit 1) next)`;
}
