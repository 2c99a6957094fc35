import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import {
  checkContent,
  findActor,
  Refusal,
  requireChannels,
  reviewedScheduleSaved,
  scheduleChanged,
  slotAt,
  timing,
} from '@countersign/contracts';
import type { ScheduleVersion, scheduleSettings } from '@countersign/contracts';
import { call, transact, type Unit } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { fireDue } from './fire.ts';
import { latestTime, recurrenceOf } from './slots.ts';
import type { ScheduleRow, Scheduler, Tables } from './tables.ts';

type Settings = Omit<ScheduleVersion, 'id' | 'version'>;

export interface Change {
  readonly before: ScheduleRow;
  readonly after: ScheduleRow;
}

/** Checks a schedule with the services that would have to carry it out, and saves it. */
export async function saveSchedule(
  service: Scheduler,
  id: string,
  given: z.output<typeof scheduleSettings>,
  savedBy: string,
): Promise<Change> {
  recurrenceOf(given, id);
  const stored = await service.db.selectFrom('schedule').select('settings').where('id', '=', id).executeTakeFirst();
  const settings = {
    ...given,
    enabled: given.enabled ?? stored?.settings?.enabled ?? true,
    owner: given.owner ?? stored?.settings?.owner ?? savedBy,
  };
  await requireOwner(service, settings.owner);
  await call(service, checkContent, { ...settings, id, version: 0 });
  // Pausing must work when the channel does not.
  if (settings.enabled) await call(service, requireChannels, { channels: settings.channels });
  return replaceSchedule(service, id, settings);
}

/** Makes `settings` the next version; null deletes. Slots that are already due first fire under the old version. */
export async function replaceSchedule(service: Scheduler, id: string, settings: Settings | null): Promise<Change> {
  for (;;) {
    const change = await transact(service, async (unit) => {
      const before = await unit.db
        .insertInto('schedule')
        .values({ id, version: 0, settings: null, next_due_at: null, updated_at: new Date() })
        // Changes nothing, but locks the row whether or not it existed.
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ id }))
        .returningAll()
        .executeTakeFirstOrThrow();
      if (!settings && !before.settings) throw scheduleNotFound(id);
      if (settings && isDeepStrictEqual(before.settings, { ...settings, id, version: before.version })) {
        return { before, after: before };
      }
      const now = new Date();
      if (!(await fireDue(unit, [before], now))) return undefined;
      const version = before.version + 1;
      return {
        before,
        after: await writeVersion(unit, { id, version }, settings && { ...settings, id, version }, now),
      };
    });
    if (change) return change;
  }
}

async function writeVersion(
  unit: Unit<Tables>,
  { id, version }: Pick<ScheduleRow, 'id' | 'version'>,
  settings: ScheduleVersion | null,
  now: Date,
): Promise<ScheduleRow> {
  const next_due_at = settings?.enabled ? await firstDueAt(unit, settings, now) : null;
  const row = { id, version, settings, next_due_at, updated_at: now };
  await unit.db.updateTable('schedule').set(row).where('id', '=', id).execute();
  if (settings)
    await unit.db.insertInto('schedule_version').values({ id, version, settings, created_at: now }).execute();
  if (settings?.review || version > 1) unit.send(reviewedScheduleSaved, { id, version, traceparent: newTraceparent() });
  unit.send(scheduleChanged, {
    id,
    version,
    valid_from: now.toISOString(),
    timing: settings?.enabled ? timing.parse(settings) : null,
    first_due_at: next_due_at?.toISOString() ?? null,
    channels: settings?.channels ?? [],
    traceparent: newTraceparent(),
  });
  return row;
}

/** A one-off post whose time has just passed still goes out, as any late slot would; but never a second time. */
async function firstDueAt({ db }: Unit<Tables>, schedule: ScheduleVersion, now: Date): Promise<Date | null> {
  const next = recurrenceOf(schedule, schedule.id).next(now);
  if (next || !schedule.at) return next ?? null;
  const at = new Date(schedule.at);
  const fired = await db
    .selectFrom('slot')
    .select('slot')
    .where('schedule', '=', schedule.id)
    .where('slot', '=', slotAt(at))
    .executeTakeFirst();
  if (fired) return null;
  if (latestTime(schedule, at) > now) return at;
  throw new Refusal(
    400,
    'timing_invalid',
    `at: ${schedule.at} has passed. Give a time to come, or trigger the schedule.`,
  );
}

async function requireOwner(service: Scheduler, id: string): Promise<void> {
  if (await call(service, findActor, { id })) return;
  throw new Refusal(
    400,
    'unknown_actor',
    `owner: there is no actor "${id}". Name the person who should get failed runs.`,
  );
}

export function scheduleNotFound(id: string): Refusal {
  return new Refusal(404, 'schedule_not_found', `There is no schedule "${id}". GET /v1/schedules lists them.`);
}
