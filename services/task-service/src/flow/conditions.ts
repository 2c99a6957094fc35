// Conditions on a row of `task`. They spell out the predicates of the partial indexes, so that those are used.
import { sql, type RawBuilder } from 'kysely';

export const BY_PRIORITY = sql`-priority, id`;

export const OPEN = sql`status not in ('accepted', 'closed', 'cancelled')`;

/** Some ticket in its `blocked_by` has a status that meets this test. */
export function hasBlocker(test: RawBuilder<unknown>): RawBuilder<unknown> {
  return sql`exists (
    select from jsonb_array_elements_text(task.blocked_by) code
    where (select status from task blocker where blocker.task_code = code) ${test})`;
}

export const UNHINDERED = sql`(blocked_by = '[]' or not ${hasBlocker(sql`not in ('accepted', 'closed')`)})`;

/** It waits in this pool, and this actor could start it. */
export function inPool(pool: RawBuilder<unknown>, actor: string): RawBuilder<unknown> {
  return sql`status = 'dispatched' and executor is null and pool = ${pool} and acceptor <> ${actor} and ${UNHINDERED}`;
}
