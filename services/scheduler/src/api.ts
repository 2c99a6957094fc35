import { sql } from 'kysely';
import { z } from 'zod';
import { describeTiming, recurrenceOf } from '@countersign/calendar';
import { deleteSchedule, getSchedule, listSchedules, pauseSchedule, previewSchedule } from '@countersign/contracts';
import { owedBySlot, putSchedule, readScheduleVersions, resumeSchedule } from '@countersign/contracts';
import { triggerSchedule, type Schedule, type ScheduleVersion } from '@countersign/contracts';
import { rowset, selectPage } from '@countersign/database';
import { serve, transact } from '@countersign/messaging';
import { scheduleSaver, type Change } from './change.ts';
import { scheduleChecker, type Settings } from './check.ts';
import { findSchedule, scheduleNotFound } from './find.ts';
import { fireSlots } from './fire.ts';
import { manualSlot } from './slots.ts';
import type { ScheduleRow, Scheduler } from './tables.ts';

export function serveSchedules(service: Scheduler): void {
  const { db } = service;
  const save = scheduleSaver(service);

  function changeExisting(id: string, change: (stored: ScheduleVersion) => Settings | null): Promise<Change> {
    return save({
      id,
      apply(stored) {
        if (!stored) throw scheduleNotFound(id);
        return change(stored);
      },
    });
  }

  serve(service, putSchedule, async ({ params: { id }, body }, { caller }) => {
    const apply = (stored?: ScheduleVersion | null): Settings => ({
      ...body,
      enabled: body.enabled ?? stored?.enabled ?? true,
      owner: body.owner ?? stored?.owner ?? caller.id,
    });
    const row = await db.selectFrom('schedule').select('settings').where('id', '=', id).executeTakeFirst();
    await scheduleChecker(service)(id, apply(row?.settings));
    const { before, after } = await save({ id, apply });
    return { ...view(after), created: before.settings === null };
  });

  serve(service, deleteSchedule, ({ params: { id } }) => changeExisting(id, () => null).then(() => null));

  serve(service, pauseSchedule, async ({ params: { id } }) =>
    view((await changeExisting(id, (stored) => ({ ...stored, enabled: false }))).after),
  );

  serve(service, resumeSchedule, async ({ params: { id } }) => {
    const resumed = (stored: ScheduleVersion): Settings => ({ ...stored, enabled: true });
    await scheduleChecker(service)(id, resumed((await findSchedule(db, id)).settings));
    return view((await changeExisting(id, resumed)).after);
  });

  serve(service, getSchedule, ({ params: { id } }) => findSchedule(db, id).then(view));

  serve(service, listSchedules, ({ query: { channel, ...page } }) => {
    const wanted = channel ? sql<boolean>`settings -> 'channels' ? ${channel}` : sql<boolean>`settings is not null`;
    return selectPage(db.selectFrom('schedule').selectAll().where(wanted), page, { by: { id: z.string() }, view });
  });

  serve(service, triggerSchedule, async ({ params: { id }, body: { key } }, { traceparent }) => {
    const wanted = manualSlot((await findSchedule(db, id)).settings, key, new Date());
    const [fired] = await transact(service, (unit) => fireSlots(unit, [wanted], traceparent));
    const named = { schedule: id, slot: wanted.name };
    const { channels } =
      fired ??
      (await db
        .selectFrom('slot')
        .select('channels')
        .where((row) => row.and(named))
        .executeTakeFirstOrThrow());
    const task_codes = owedBySlot({ ...named, channels }).map(({ task_code }) => task_code);
    return { slot: wanted.name, task_codes, repeated: !fired };
  });

  serve(service, previewSchedule, ({ body: { id = '', after, count, ...timing } }) => {
    const recurrence = recurrenceOf(timing, id);
    const next: string[] = [];
    for (let at = recurrence.next(new Date(after ?? Date.now())); at && next.length < count; at = recurrence.next(at)) {
      next.push(at.toISOString());
    }
    const { en, zh } = describeTiming(timing);
    return { next, description: en, description_zh: zh };
  });

  serve(service, readScheduleVersions, async (keys) => {
    const wanted = rowset('wanted', keys, { id: ['text', ({ id }) => id], version: ['int', ({ version }) => version] });
    const { rows } = await sql<{ settings: ScheduleVersion }>`
      select settings from ${wanted},
        lateral (select settings from schedule_version where id = wanted.id and version = wanted.version limit 1) stored`.execute(
      db,
    );
    return rows.map(({ settings }) => settings);
  });
}

function view({ settings, next_due_at, updated_at }: ScheduleRow): Schedule {
  const schedule = settings as ScheduleVersion;
  const { en, zh } = describeTiming(schedule);
  return {
    ...schedule,
    next_due_at: next_due_at?.toISOString() ?? null,
    description: en,
    description_zh: zh,
    updated_at: updated_at.toISOString(),
  };
}
