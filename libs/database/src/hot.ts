import { sql } from 'kysely';
import type pg from 'pg';

const MARK = '/* hot */';
/** Past this, a batch is large enough to pay for a plan of its own. */
const PARAMETER_CHARS_MAX = 16_384;
const STATEMENTS_MAX = 200;
/** A kept plan fits the size that its tables had, and a queue can grow a thousandfold in seconds. */
const PLAN_LIFE_MS = 5000;
/** So that an idle connection does not plan each of its polls anew. */
const PLAN_USES_MIN = 20;

/** Marks a frequent statement that finds its rows by key. At light load, planning it would cost more than running it. */
export const HOT = sql.raw(MARK);

/** Has a connection prepare the statements that are marked `HOT`. */
export function prepareHotStatements(client: pg.Client): void {
  const query = client.query.bind(client) as (
    statement: string | pg.QueryConfig,
    values?: unknown[],
  ) => Promise<unknown>;
  const names = new Map<string, string>();
  let [plannedAt, uses] = [Date.now(), 0];

  async function run(text: string, values: unknown[]): Promise<unknown> {
    const name = names.get(text) ?? `hot${names.size}`;
    names.set(text, name);
    if (++uses <= PLAN_USES_MIN || Date.now() - plannedAt <= PLAN_LIFE_MS) return query({ name, text, values });
    [plannedAt, uses] = [Date.now(), 0];
    // Sent together, so that no later statement comes between them.
    return (await Promise.all([query('discard plans'), query({ name, text, values })]))[1];
  }

  const isHot = (text: string, values: unknown[]): boolean =>
    text.includes(MARK) &&
    (names.size < STATEMENTS_MAX || names.has(text)) &&
    values.reduce<number>((chars, value) => chars + sizeOf(value), 0) <= PARAMETER_CHARS_MAX;

  client.query = ((text: string, values: unknown[] = []) =>
    isHot(text, values) ? run(text, values) : query(text, values)) as typeof client.query;
}

/** An element of an array counts as a key of usual length. */
function sizeOf(value: unknown): number {
  if (Array.isArray(value)) return 64 * value.length;
  return typeof value === 'string' || Buffer.isBuffer(value) ? value.length : 0;
}
