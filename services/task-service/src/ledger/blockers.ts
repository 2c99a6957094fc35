import { sql, type Kysely } from 'kysely';
import type { Command } from '@countersign/contracts';
import { DONE, type Blocker, type Lookup } from '../rules/dependencies.ts';
import type { Tables } from '../tables.ts';
import type { Head } from './heads.ts';

/** Only an amendment can close a cycle. */
const rewires = ({ type, blocked_by }: Command): boolean => type === 'receipt' && Boolean(blocked_by?.length);

/** Amendments of `blocked_by` take turns, or two could each add half of a cycle. Taken before any row lock. */
export async function lockGraphFor(db: Kysely<Tables>, commands: readonly Command[]): Promise<void> {
  if (commands.some(rewires)) await sql`select pg_advisory_xact_lock(hashtext('countersign blocked_by'))`.execute(db);
}

/** Finds the tickets that these commands depend on. Those in the batch are seen as the batch leaves them. */
export async function lookUpBlockers(
  db: Kysely<Tables>,
  commands: readonly Command[],
  heads: ReadonlyMap<string, Head>,
): Promise<Lookup> {
  const codes = commands.flatMap(({ task_code, blocked_by = [] }) =>
    blocked_by.concat(heads.get(task_code)?.state.fields.blocked_by ?? []),
  );
  const stored = await readBlockers(db, codes, commands.some(rewires));
  return (code) => {
    const state = heads.get(code)?.state;
    return state ? { status: state.status, blocked_by: state.fields.blocked_by } : stored.get(code);
  };
}

/** With `deep`, also all that they wait for in turn. No codes cost no statement. */
export async function readBlockers(db: Kysely<Tables>, codes: string[], deep = false): Promise<Map<string, Blocker>> {
  if (codes.length === 0) return new Map();
  const { rows } = await sql<Blocker & { task_code: string }>`
    with recursive blocker as (
      select task_code, status, blocked_by from task where task_code = any(${[...new Set(codes)]}::text[])
      union
      select next.* from blocker, jsonb_array_elements_text(blocker.blocked_by) code,
        lateral (select task_code, status, blocked_by from task where task_code = code offset 0) next
      where ${deep} and blocker.status <> all(${DONE}::text[]))
    select * from blocker`.execute(db);
  return new Map(rows.map((row) => [row.task_code, row]));
}
