import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import {
  Refusal,
  reviewedScheduleSaved,
  timing,
  type ScheduleTerms,
  type ScheduleVersion,
} from '@countersign/contracts';
import { inKeyOrder, insertRows, rowset, type Columns } from '@countersign/database';
import { batched, transact, type Unit } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import type { Settings } from './check.ts';
import { fireDue } from './fire.ts';
import { oweTerms } from './handover/books.ts';
import { findFiredSingles, firstDueAt } from './start.ts';
import type { ScheduleRow, Scheduler, Tables } from './tables.ts';

export const SCHEDULE_CHANGED = 'schedule changed';

export interface Edit {
  readonly id: string;
  /** Runs under the schedule's lock. Null means no schedule, as its argument and as its result. */
  readonly apply: (stored: ScheduleVersion | null) => Settings | null;
}

export interface Change {
  readonly before: ScheduleRow;
  readonly after: ScheduleRow;
}

export type Outcomes = ReadonlyMap<string, Change | Refusal>;

class RolledBack extends Error {
  readonly outcomes: Outcomes;

  constructor(outcomes: Outcomes) {
    super('Nothing was saved');
    this.outcomes = outcomes;
  }
}

/** Saves one edit, or throws its refusal. Edits that arrive together share a commit. */
export function scheduleSaver(service: Scheduler): (edit: Edit) => Promise<Change> {
  // A throw has the batch halved, until a refused edit, or each of two edits of one schedule, stands alone.
  return batched(async (edits: Edit[]) => {
    if (new Set(edits.map(({ id }) => id)).size < edits.length) throw new RangeError('One schedule is edited twice');
    const outcomes = await changeSchedules(service, edits);
    return edits.map(({ id }) => {
      const outcome = outcomes.get(id) as Change | Refusal;
      if (outcome instanceof Refusal) throw outcome;
      return outcome;
    });
  });
}

/** Makes each edit its schedule's next version: all of them, or none if one is refused or this is a dry run. */
export async function changeSchedules(
  service: Scheduler,
  edits: readonly Edit[],
  { dryRun = false } = {},
): Promise<Outcomes> {
  for (;;) {
    try {
      const outcomes = await transact(service, async (unit) => {
        const rows = await lockRows(unit, edits);
        const now = new Date();
        // Slots that are already due fire under the old version.
        if (!(await fireDue(unit, rows, now))) return undefined;
        const result = await applyEdits(unit, edits, rows, now);
        if (dryRun || [...result.values()].some((outcome) => outcome instanceof Refusal)) throw new RolledBack(result);
        return result;
      });
      if (outcomes) return outcomes;
    } catch (error) {
      if (error instanceof RolledBack) return error.outcomes;
      throw error;
    }
  }
}

/** The update changes nothing, but locks each row whether or not it existed. */
async function lockRows({ db }: Unit<Tables>, edits: readonly Edit[]): Promise<ScheduleRow[]> {
  const ids = inKeyOrder(edits, ({ id }) => id).map(({ id }) => id);
  const { rows } = await sql<ScheduleRow>`
    insert into schedule (id, version, updated_at) select id, 0, now() from unnest(${ids}::text[]) id
    on conflict (id) do update set version = schedule.version returning *`.execute(db);
  return rows;
}

async function applyEdits(
  unit: Unit<Tables>,
  edits: readonly Edit[],
  rows: readonly ScheduleRow[],
  now: Date,
): Promise<Outcomes> {
  const outcomes = new Map<string, Change | Refusal>();
  const applyOf = new Map(edits.map(({ id, apply }) => [id, apply]));
  const revisions = rows.flatMap((before) => {
    const { id, version } = before;
    const wanted = applyOf.get(id)?.(before.settings) ?? null;
    outcomes.set(id, { before, after: before });
    if (isDeepStrictEqual(before.settings, wanted && { ...wanted, id, version })) return [];
    return [{ before, settings: wanted && { ...wanted, id, version: version + 1 } }];
  });
  const fired = await findFiredSingles(
    unit.db,
    revisions.flatMap(({ settings }) => settings ?? []),
  );
  const changes = revisions.flatMap(({ before, settings }) => {
    const dueAt = settings?.enabled ? firstDueAt(settings, now, fired.has(before.id)) : null;
    if (dueAt instanceof Refusal) {
      outcomes.set(before.id, dueAt);
      return [];
    }
    const after = { id: before.id, version: before.version + 1, settings, next_due_at: dueAt, updated_at: now };
    outcomes.set(before.id, { before, after });
    return [{ before, after }];
  });
  if (changes.length === 0) return outcomes;
  await writeVersions(
    unit,
    changes.map(({ after }) => after),
  );
  unit.afterCommit(() => unit.service.signals.emit(SCHEDULE_CHANGED, changes));
  return outcomes;
}

async function writeVersions(unit: Unit<Tables>, rows: readonly ScheduleRow[]): Promise<void> {
  const versionColumns: Columns<ScheduleRow> = {
    id: ['text', (row) => row.id],
    version: ['int', (row) => row.version],
    settings: ['jsonb', (row) => row.settings],
    created_at: ['timestamptz', (row) => row.updated_at.toISOString()],
  };
  const saved = rowset('saved', rows, {
    ...versionColumns,
    next_due_at: ['timestamptz', (row) => row.next_due_at?.toISOString()],
  });
  await sql`update schedule set version = saved.version, settings = saved.settings, updated_at = saved.created_at,
      next_due_at = saved.next_due_at
    from ${saved} where schedule.id = saved.id and schedule.id = any(${rows.map(({ id }) => id)})`.execute(unit.db);
  const live = rows.filter(({ settings }) => settings);
  if (live.length > 0) await insertRows('schedule_version', live, versionColumns).execute(unit.db);
  const deleted = rows.filter(({ settings }) => !settings).map(({ id }) => id);
  if (deleted.length > 0) await unit.db.deleteFrom('planned_skip').where('schedule', 'in', deleted).execute();
  for (const { id, version, settings } of rows) {
    // A later version may also end the reviews of the one before.
    if (settings?.review || version > 1)
      unit.send(reviewedScheduleSaved, { id, version, traceparent: newTraceparent() });
  }
  await oweTerms(
    unit,
    rows.map((row) => ({ ...termsOf(row), traceparent: newTraceparent() })),
  );
}

function termsOf({ id, version, settings, next_due_at, updated_at }: ScheduleRow): ScheduleTerms {
  return {
    id,
    version,
    valid_from: updated_at.toISOString(),
    timing: settings?.enabled ? timing.parse(settings) : null,
    first_due_at: next_due_at?.toISOString() ?? null,
    channels: settings?.channels ?? [],
  };
}
