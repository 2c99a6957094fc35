import { sql, type QueryExecutorProvider, type RawBuilder } from 'kysely';
import { HOT, inKeyOrder, insertRows } from '@countersign/database';
import { distinctValues } from './distinct.ts';
import type { UnitCore } from './transact.ts';

/** How long a claim lasts unless it is renewed. */
export const CLAIM_MS = 12_000;

const ROW = sql.raw('key, epoch, lane, failures, payload, progress');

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

/** A replica's worker for one kind of job. */
export interface Taker {
  /** Which of these new jobs it could start at once. */
  hasRoomFor(lanes: readonly string[]): boolean[];
  take(claimed: readonly JobRow<unknown, unknown>[]): void;
}

/** Jobs that this replica has room for are inserted as claimed, which spares them a second write and a look. */
export async function addJobs<Payload extends { traceparent: string }>(
  { service, db, afterCommit }: UnitCore,
  kind: JobKind<Payload, unknown>,
  jobs: readonly NewJob<Payload>[],
): Promise<void> {
  if (jobs.length === 0) return;
  const sorted = inKeyOrder(jobs, ({ key }) => key);
  const taker = service.takers.get(kind.name);
  const due = sorted.filter(({ runAt }) => !runAt);
  const room = taker?.hasRoomFor(due.map(({ lane = '' }) => lane));
  const claimed = new Set(due.filter((_job, index) => room?.[index]));
  const [now, claimEnd] = [new Date().toISOString(), new Date(Date.now() + CLAIM_MS).toISOString()];
  const insert = insertRows('job', sorted, {
    key: ['text', ({ key }) => key],
    kind: ['text', () => kind.name],
    lane: ['text', ({ lane = '' }) => lane],
    epoch: ['int', (job) => (claimed.has(job) ? 1 : 0)],
    run_at: ['timestamptz', (job) => (claimed.has(job) ? claimEnd : (job.runAt?.toISOString() ?? now))],
    payload: ['json', ({ payload }) => payload],
  });
  const { rows } = await sql<JobRow<unknown, unknown>>`
    with added as (${insert} on conflict do nothing returning ${ROW}) select * from added where epoch = 1`.execute(db);
  afterCommit(() => {
    taker?.take(rows);
    if (claimed.size < sorted.length) service.signals.emit(`job ${kind.name}`);
  });
}

/** Makes jobs due now. A worker that has one in hand loses its claim, so use it only for work that is safe to repeat. */
export async function hurryJobs(unit: UnitCore, kind: { name: string }, keys: readonly string[]): Promise<void> {
  await sql`update job set run_at = ${new Date()}, epoch = epoch + 1 where ${hasKey(kind.name, keys)}`.execute(unit.db);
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
    returning ${ROW}`.execute(db);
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

/** Saves the progress of the jobs whose claims still hold, and tells which those are. */
export function saveHeld<Held extends Claim & { progress: unknown }>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
): Promise<Set<Held>> {
  return whereHeld(
    db,
    kind,
    claims,
    sql`update job set progress = ${byKey(claims, ({ progress }) => progress)} -> key`,
  );
}

/** Ends the claims too, so that a renewal still on its way cannot move the time. */
export function postponeHeld<Held extends Claim & { at: Date; failures: number; progress?: unknown }>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
): Promise<Set<Held>> {
  const update = sql`update job set epoch = epoch + 1,
    run_at = (${byKey(claims, ({ at }) => at)} ->> key)::timestamptz,
    failures = (${byKey(claims, ({ failures }) => failures)} -> key)::int,
    progress = coalesce(${byKey(claims, ({ progress }) => progress)} -> key, progress)`;
  return whereHeld(db, kind, claims, update, 1);
}

export function deleteHeld<Held extends Claim>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
): Promise<Set<Held>> {
  return whereHeld(db, kind, claims, sql`delete from job`);
}

/** Waits for no lock, so it cannot deadlock with a save. A claim outlasts several missed renewals. */
export async function renewHeld(db: QueryExecutorProvider, kind: string, claims: readonly Claim[]): Promise<void> {
  if (claims.length === 0) return;
  await sql`update job set run_at = ${new Date(Date.now() + CLAIM_MS)}
    where ctid = any(array(select ctid from job where ${isHeld(kind, claims)} for update skip locked))`.execute(db);
}

/**
 * Values reach these statements as a map, not a table to join. A queue's statistics are always out of date, and on
 * them the planner picks joins that take time with the square of the batch.
 */
function byKey<Held extends Claim>(claims: readonly Held[], read: (claim: Held) => unknown): RawBuilder<unknown> {
  // Of two claims on one job only the later can hold, so it is entered last.
  const entries = claims.toSorted((a, b) => a.epoch - b.epoch).map((claim) => [claim.key, read(claim)]);
  return sql`${JSON.stringify(Object.fromEntries(entries))}::jsonb`;
}

/** `is true` keeps the planner off the index of due jobs, where it would read the kind's whole backlog. */
function hasKey(kind: string, keys: readonly string[]): RawBuilder<unknown> {
  return sql`key = any(${keys}::text[]) and (kind = ${kind}) is true`;
}

function isHeld(kind: string, claims: readonly Claim[]): RawBuilder<unknown> {
  return sql`${HOT} ${hasKey(
    kind,
    claims.map(({ key }) => key),
  )}
    and epoch = (${byKey(claims, ({ epoch }) => epoch)} -> key)::int`;
}

async function whereHeld<Held extends Claim>(
  db: QueryExecutorProvider,
  kind: string,
  claims: readonly Held[],
  change: RawBuilder<unknown>,
  epochsAdded = 0,
): Promise<Set<Held>> {
  const { rows } = await sql<Claim>`${change} where ${isHeld(kind, claims)} returning key, epoch`.execute(db);
  const epochs = new Map(rows.map(({ key, epoch }) => [key, epoch - epochsAdded]));
  return new Set(claims.filter(({ key, epoch }) => epochs.get(key) === epoch));
}
