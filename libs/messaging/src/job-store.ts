import { sql, type QueryExecutorProvider, type RawBuilder } from 'kysely';
import { inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import { distinctValues } from './distinct.ts';
import type { UnitCore } from './transact.ts';

/** How long a claim lasts unless it is renewed. */
export const CLAIM_MS = 12_000;

/** A kind of job. Its payload never changes; its progress is what the worker saves along the way. */
export interface JobKind<Payload extends { traceparent: string }, Progress = never> {
  readonly name: string;
  readonly types?: { payload: Payload; progress: Progress };
}

export interface NewJob<Payload> {
  /** While a job with this key exists, adding it again does nothing. */
  readonly key: string;
  readonly payload: Payload;
  /** Jobs of one lane share a limit on concurrency, so a slow lane delays no other. Keep the lanes few. */
  readonly lane?: string;
  readonly runAt?: Date;
}

export interface Claim {
  readonly key: string;
  readonly epoch: number;
}

export interface JobRow<Payload, Progress> extends Claim {
  readonly lane: string;
  readonly failures: number;
  readonly payload: Payload;
  readonly progress: Progress | null;
}

export async function addJobs<Payload extends { traceparent: string }>(
  unit: UnitCore,
  kind: JobKind<Payload, unknown>,
  jobs: readonly NewJob<Payload>[],
): Promise<void> {
  if (jobs.length === 0) return;
  const now = new Date().toISOString();
  const insert = insertRows(
    'job',
    inKeyOrder(jobs, ({ key }) => key),
    {
      kind: ['text', () => kind.name],
      key: ['text', ({ key }) => key],
      lane: ['text', ({ lane }) => lane ?? ''],
      run_at: ['timestamptz', ({ runAt }) => runAt?.toISOString() ?? now],
      payload: ['jsonb', ({ payload }) => payload],
    },
  );
  await sql`${insert} on conflict do nothing`.execute(unit.db);
  unit.afterCommit(() => unit.service.signals.emit(`job ${kind.name}`));
}

/** Makes jobs due now. A worker that has one in hand loses its claim, so use it only for work that is safe to repeat. */
export async function hurryJobs(unit: UnitCore, kind: { name: string }, keys: readonly string[]): Promise<void> {
  await sql`update job set run_at = ${new Date()}, epoch = epoch + 1 where kind = ${kind.name} and key = any(${keys})`.execute(
    unit.db,
  );
  unit.afterCommit(() => unit.service.signals.emit(`job ${kind.name}`));
}

export interface Room {
  readonly total: number;
  readonly perLane: number;
  readonly busyByLane: ReadonlyMap<string, number>;
}

/**
 * Claiming raises the epoch, which fences the last holder, and moves `run_at` to the end of the claim, so that a dead
 * worker's job simply comes due again. Lanes take turns for the room.
 */
export async function claimJobs<Payload, Progress>(
  db: QueryExecutorProvider,
  kind: string,
  { total, perLane, busyByLane }: Room,
): Promise<JobRow<Payload, Progress>[]> {
  const now = Date.now();
  const busy = JSON.stringify(Object.fromEntries(busyByLane));
  const { rows } = await sql<JobRow<Payload, Progress>>`
    with recursive ${distinctValues('lanes', 'job', 'lane', sql`kind = ${kind}`)},
    due as (
      select free.row_id from lanes, lateral (
        select ctid as row_id, run_at from job
        where kind = ${kind} and lane = lanes.value and run_at <= ${new Date(now)}
        order by run_at
        limit least(${total}::int, ${perLane}::int - coalesce((${busy}::jsonb ->> lanes.value)::int, 0))
        for update skip locked) free
      order by row_number() over (partition by lanes.value order by free.run_at), free.run_at
      limit ${total})
    update job set epoch = epoch + 1, run_at = ${new Date(now + CLAIM_MS)}
    where ctid = any(array(select row_id from due))
    returning key, epoch, lane, failures, payload, progress`.execute(db);
  return rows;
}

/** When the next job outside these lanes comes due. */
export async function nextJobAt(db: QueryExecutorProvider, kind: string, exceptLanes: string[]): Promise<Date | null> {
  const { rows } = await sql<{ at: Date | null }>`
    with recursive ${distinctValues('lanes', 'job', 'lane', sql`kind = ${kind}`)}
    select min((select min(run_at) from job where kind = ${kind} and lane = lanes.value)) as at
    from lanes where value <> all(${exceptLanes})`.execute(db);
  return rows[0]?.at ?? null;
}

/** Changes the jobs whose claims still hold, and tells which those are. */
export async function updateHeld<Held extends Claim>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
  columns: Columns<Held>,
  assignments: RawBuilder<unknown>,
): Promise<Set<Held>> {
  return whereHeld(db, claims, sql`update job set ${assignments} from ${held(kind, claims, columns)}`);
}

export async function deleteHeld<Held extends Claim>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
): Promise<Set<Held>> {
  return whereHeld(db, claims, sql`delete from job using ${held(kind, claims, {})}`);
}

/** Locks in key order first, since a renewal and a save may meet on the same rows. */
function held<Held extends Claim>(kind: string, claims: readonly Held[], columns: Columns<Held>): RawBuilder<unknown> {
  const given = rowset('given', claims, {
    key: ['text', ({ key }) => key],
    epoch: ['int', ({ epoch }) => epoch],
    ...columns,
  });
  return sql`(
    select given.* from (select * from ${given} order by key) given,
      lateral (select from job where kind = ${kind} and key = given.key and epoch = given.epoch for update) locked
  ) claim where job.kind = ${kind} and job.key = claim.key and job.key = any(${claims.map(({ key }) => key)})`;
}

async function whereHeld<Held extends Claim>(
  db: QueryExecutorProvider,
  claims: readonly Held[],
  change: RawBuilder<unknown>,
): Promise<Set<Held>> {
  if (claims.length === 0) return new Set();
  const { rows } = await sql<Claim>`${change} returning claim.key, claim.epoch`.execute(db);
  const epochs = new Map(rows.map(({ key, epoch }) => [key, epoch]));
  return new Set(claims.filter(({ key, epoch }) => epochs.get(key) === epoch));
}
