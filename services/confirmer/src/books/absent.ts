import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import { findAbsentRuns, type RunFilter } from '@countersign/contracts';
import { inKeyOrder, insertRows } from '@countersign/database';
import { call } from '@countersign/messaging';
import type { Confirmer, Tables } from '../tables.ts';
import type { OwedRun } from './owed.ts';

/** A run that is not in the ledger this long after its time is missed. */
export const MISSED_AFTER_MS = 10_000;
const CODES_PER_QUESTION = 5000;

/** The codes of those that the ledger does not hold. */
export async function absentAmong(service: Confirmer, runs: readonly { task_code: string }[]): Promise<Set<string>> {
  const codes = runs.map(({ task_code }) => task_code);
  return new Set(await call(service, findAbsentRuns, codes));
}

export async function noteAbsent(db: Kysely<Tables>, runs: readonly OwedRun[]): Promise<void> {
  if (runs.length === 0) return;
  const insert = insertRows(
    'absent_run',
    inKeyOrder(runs, ({ task_code }) => task_code),
    {
      task_code: ['text', ({ task_code }) => task_code],
      schedule: ['text', ({ schedule }) => schedule],
      version: ['int', ({ version }) => version],
      channel: ['text', ({ channel }) => channel],
      due_at: ['timestamptz', ({ due_at }) => due_at.toISOString()],
    },
  );
  // A later version may owe what an earlier one, heard of first, no longer does.
  await sql`${insert} on conflict (task_code) do update set version = greatest(absent_run.version, excluded.version)`.execute(
    db,
  );
}

/** Forgets the runs that have appeared since, and those that an edit, heard of late, had called off. */
export async function recheckAbsent(service: Confirmer): Promise<void> {
  const { db } = service;
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { task_code: string; called_off: boolean }[] = await db
      .selectFrom('absent_run')
      .select([
        'task_code',
        sql<boolean>`exists (select from terms
          where id = absent_run.schedule and version > absent_run.version and valid_from < due_at)`.as('called_off'),
      ])
      .where('task_code', '>', after)
      .orderBy('task_code')
      .limit(CODES_PER_QUESTION)
      .execute();
    if (rows.length === 0) return;
    const absent = await absentAmong(service, rows);
    const settled = rows.filter(({ task_code, called_off }) => called_off || !absent.has(task_code));
    await sql`delete from absent_run where task_code = any(${settled.map(({ task_code }) => task_code)})`.execute(db);
    after = rows[CODES_PER_QUESTION - 1]?.task_code;
  }
}

/** Runs and recurring tickets alike. */
export function allMissed({ db }: Confirmer): SelectQueryBuilder<Tables, 'absent_run', object> {
  return db.selectFrom('absent_run').where('due_at', '<=', new Date(Date.now() - MISSED_AFTER_MS));
}

export function missedRuns(
  service: Confirmer,
  { schedule, channel, since }: RunFilter,
): SelectQueryBuilder<Tables, 'absent_run', object> {
  let query = allMissed(service).where('channel', 'is not', null);
  if (schedule) query = query.where('schedule', '=', schedule);
  if (channel) query = query.where('channel', '=', channel);
  if (since) query = query.where('due_at', '>=', new Date(since));
  return query;
}

export async function countMissed(service: Confirmer, filter: RunFilter): Promise<number> {
  const query = missedRuns(service, filter);
  return (await query.select(({ fn }) => fn.countAll<number>().as('runs')).executeTakeFirstOrThrow()).runs;
}
