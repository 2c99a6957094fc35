import { sql, type Kysely } from 'kysely';
import type { NoPost, ScheduleVersion } from '@countersign/contracts';
import { addJobs, hurryJobs, transact, type Unit } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { hashContent, readRevision, slotKey } from '../content/revisions.ts';
import { reviewCode } from '../review/ticket.ts';
import type { Content, Dispatch, Generator, RevisionRow, Slot, SlotId, Tables } from '../tables.ts';
import { answer } from './answers.ts';
import { reviewJob, writeJob } from './jobs.ts';
import { deservesAnotherTry, hasRuns, isOutdated, termsOf } from './rules.ts';

// Every change of a slot's state is here. Each takes the slot as read under its row's lock.

type Work = Unit<Tables>;

export function findSlot(db: Kysely<Tables>, { schedule, slot }: SlotId): Promise<Slot | undefined> {
  return db
    .selectFrom('slot')
    .selectAll()
    .where((is) => is.and({ schedule, slot }))
    .executeTakeFirst();
}

export function lockSlot({ db }: Work, { schedule, slot }: SlotId): Promise<Slot> {
  return db
    .selectFrom('slot')
    .selectAll()
    .where((is) => is.and({ schedule, slot }))
    .forUpdate()
    .executeTakeFirstOrThrow();
}

/** Runs `change` under the slot's lock, unless the slot has changed state since it was read. */
export function ifUnmoved(
  service: Generator,
  seen: Slot,
  change: (unit: Work, slot: Slot) => Promise<unknown>,
): Promise<void> {
  return transact(service, async (unit) => {
    const slot = await lockSlot(unit, seen);
    if (slot.turn === seen.turn) await change(unit, slot);
  });
}

/** Starts a slot unless it is under way, and takes in its run if one has come. */
export async function openSlot(
  unit: Work,
  schedule: ScheduleVersion,
  times: Pick<Slot, 'slot' | 'due_at' | 'not_after' | 'traceparent'>,
  dispatch?: Dispatch,
): Promise<void> {
  const fresh = { ...times, schedule: schedule.id, schedule_version: schedule.version, terms: termsOf(schedule) };
  const stored = await unit.db
    .insertInto('slot')
    .values({ ...fresh, turn: 0, state: 'writing', revision: 0, reviewer: null, no_post: null, runs: {} })
    // Changes nothing, but locks the row whether or not it existed.
    .onConflict((conflict) => conflict.columns(['schedule', 'slot']).doUpdateSet({ slot: times.slot }))
    .returningAll()
    .executeTakeFirstOrThrow();
  if (dispatch && dispatch.seq < (stored.runs[dispatch.run.channel]?.seq ?? 0)) return;

  const runs = dispatch ? { ...stored.runs, [dispatch.run.channel]: dispatch } : stored.runs;
  const not_after = hasRuns(stored) && stored.not_after > times.not_after ? stored.not_after : times.not_after;
  const slot = await update(unit, stored, { runs, not_after });
  if (stored.turn === 0 || isOutdated(stored, schedule))
    return startWriting(unit, await update(unit, slot, fresh), schedule);
  if (!dispatch) return;
  if (deservesAnotherTry(stored, dispatch)) return startWriting(unit, slot, schedule);
  if (slot.state === 'ready' || slot.no_post)
    await answer(unit, [[dispatch, slot.no_post ?? (await readRevision(unit.db, slot))]]);
}

export async function startWriting(
  unit: Work,
  before: Slot,
  { agent }: ScheduleVersion,
  returned?: string,
): Promise<void> {
  const { schedule, slot, turn, traceparent } = await move(unit, before, { state: 'writing' });
  const payload = { schedule, slot, turn, traceparent, returned };
  await addJobs(unit, writeJob, [{ key: writeKey(payload), lane: agent?.model, payload }]);
}

/** With a reviewer, the revision waits for approval; without, it goes to the slot's runs. */
export async function addRevision(
  unit: Work,
  before: Slot,
  content: Content,
  { reviewer, editor = null }: { reviewer: string | undefined; editor?: string | null },
): Promise<RevisionRow> {
  const { schedule, slot, schedule_version, traceparent } = before;
  // Not from the slot's row: a slot that needed none at first may already have a revision.
  const { latest } = await unit.db
    .selectFrom('revision')
    .select(({ fn }) => fn.max<number | null>('revision').as('latest'))
    .where((is) => is.and({ schedule, slot }))
    .executeTakeFirstOrThrow();
  const id = { schedule, slot, revision: (latest ?? 0) + 1 };
  const row = await unit.db
    .insertInto('revision')
    .values({
      ...id,
      schedule_version,
      content,
      content_sha256: hashContent(content),
      editor,
      review: reviewer ? reviewCode(id) : null,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (!reviewer) return release(unit, await update(unit, before, { revision: id.revision })).then(() => row);
  await move(unit, before, { state: 'in_review', revision: id.revision });
  await addJobs(unit, reviewJob, [{ key: reviewCode(id), payload: { ...id, reviewer, traceparent } }]);
  return row;
}

export async function release(unit: Work, before: Slot): Promise<void> {
  const slot = await move(unit, before, { state: 'ready' });
  const revision = await readRevision(unit.db, slot);
  await answer(
    unit,
    Object.values(slot.runs).map((dispatch) => [dispatch, revision]),
  );
}

export async function stop(unit: Work, before: Slot, { code, reason, skip }: NoPost): Promise<void> {
  const no_post = { code, reason, skip };
  const { schedule, slot, runs, traceparent } = await move(unit, before, { state: 'stopped', no_post });
  await answer(
    unit,
    Object.values(runs).map((dispatch) => [dispatch, no_post]),
  );
  const about = { schedule, slot, reason_code: code, reason, trace_id: traceIdOf(traceparent) };
  unit.afterCommit(() => unit.service.log[skip === 'planned' ? 'info' : 'warn'](about, 'A slot has no post'));
}

export async function update({ db }: Work, before: Slot, changes: Partial<Slot>): Promise<Slot> {
  const { schedule, slot } = before;
  await db
    .updateTable('slot')
    .set(changes)
    .where((is) => is.and({ schedule, slot }))
    .execute();
  return { ...before, ...changes };
}

async function move(unit: Work, before: Slot, changes: Partial<Slot> & Pick<Slot, 'state'>): Promise<Slot> {
  // The review's job then withdraws its ticket, unless that was accepted.
  if (before.state === 'in_review') await hurryJobs(unit, reviewJob, [reviewCode(before)]);
  if (before.state === 'writing' && changes.state !== 'writing') await wakeNextWriter(unit, before);
  return update(unit, before, { no_post: null, reviewer: null, ...changes, turn: before.turn + 1 });
}

/** A schedule's slots are written in turn, so the next may be waiting for this one. */
async function wakeNextWriter(unit: Work, { schedule, slot, due_at }: Slot): Promise<void> {
  const { rows } = await sql<Slot>`select schedule, slot, turn from slot
    where schedule = ${schedule} and state = 'writing' and (due_at, slot) > (${due_at}, ${slot})
    order by due_at, slot limit 1`.execute(unit.db);
  if (rows.length > 0) await hurryJobs(unit, writeJob, rows.map(writeKey));
}

function writeKey(slot: SlotId & { turn: number }): string {
  return `${slotKey(slot)}:${slot.turn}`;
}
