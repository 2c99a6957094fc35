import { sql, type Kysely } from 'kysely';
import { recurrenceOf } from '@countersign/calendar';
import { Refusal, slotAt, type ScheduleVersion } from '@countersign/contracts';
import { rowset } from '@countersign/database';
import { latestTime } from './slots.ts';
import type { Tables } from './tables.ts';

const LONG_AGO = new Date('1899-01-01');

/** Where a new version starts. A single post whose time has just passed still goes out, but never a second time. */
export function firstDueAt(schedule: ScheduleVersion, now: Date, hasFired: boolean): Date | null | Refusal {
  if (!schedule.at) return recurrenceOf(schedule, schedule.id).next(now) ?? null;
  if (hasFired) return null;
  const at = singleTime(schedule);
  if (at && latestTime(schedule, at) > now) return at;
  const cause = at ? 'has passed. Give a time to come' : "is ruled out by the schedule's own dates or calendar";
  return new Refusal(400, 'timing_invalid', `at: ${schedule.at} ${cause}.`);
}

/** The schedules whose single time has had its slot, from the clock or from a backfill. */
export async function findFiredSingles(
  db: Kysely<Tables>,
  schedules: readonly ScheduleVersion[],
): Promise<Set<string>> {
  const singles = schedules.flatMap((schedule) => {
    const at = schedule.version > 1 && singleTime(schedule);
    return at ? [{ id: schedule.id, name: slotAt(at) }] : [];
  });
  if (singles.length === 0) return new Set();
  const given = rowset('single', singles, { id: ['text', ({ id }) => id], name: ['text', ({ name }) => name] });
  const { rows } = await sql<{ id: string }>`
    select id from ${given}, lateral (
      select from slot where schedule = single.id and slot in (single.name, single.name || '-b1') limit 1) fired`.execute(
    db,
  );
  return new Set(rows.map(({ id }) => id));
}

function singleTime(schedule: ScheduleVersion): Date | undefined {
  return schedule.at ? recurrenceOf(schedule, schedule.id).next(LONG_AGO) : undefined;
}
