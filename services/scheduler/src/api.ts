import { sql } from 'kysely';
import { z } from 'zod';
import { describeTiming } from '@countersign/calendar';
import {
  deleteSchedule,
  getSchedule,
  listSchedules,
  previewSchedule,
  putSchedule,
  readCursor,
} from '@countersign/contracts';
import { readScheduleVersions, runCode, runsTriggered, toPage, triggerSchedule } from '@countersign/contracts';
import type { Schedule, ScheduleVersion } from '@countersign/contracts';
import { rowset } from '@countersign/database';
import { serve, transact, type Loop } from '@countersign/messaging';
import { fireSlots } from './fire.ts';
import { replaceSchedule, saveSchedule, scheduleNotFound } from './save.ts';
import { manualSlot, recurrenceOf, runsOf } from './slots.ts';
import type { ScheduleRow, Scheduler } from './tables.ts';

export function serveSchedules(service: Scheduler, ticking: Loop): void {
  const { db } = service;

  async function find(id: string): Promise<ScheduleRow & { settings: ScheduleVersion }> {
    const row = await db.selectFrom('schedule').selectAll().where('id', '=', id).executeTakeFirst();
    if (!row?.settings) throw scheduleNotFound(id);
    return { ...row, settings: row.settings };
  }

  serve(service, putSchedule, async ({ params: { id }, body }, { caller }) => {
    const { before, after } = await saveSchedule(service, id, body, caller.id);
    ticking.wake();
    return { ...view(after), created: before.settings === null };
  });

  serve(service, deleteSchedule, ({ params: { id } }) => replaceSchedule(service, id, null).then(() => null));

  serve(service, getSchedule, ({ params: { id } }) => find(id).then(view));

  serve(service, listSchedules, async ({ query: { limit, cursor } }) => {
    const rows = await db
      .selectFrom('schedule')
      .selectAll()
      .where('settings', 'is not', null)
      .where('id', '>', readCursor(cursor, z.string()) ?? '')
      .orderBy('id')
      .limit(limit + 1)
      .execute();
    return toPage(rows, limit, view, ({ id }) => id);
  });

  serve(service, triggerSchedule, async ({ params: { id }, body: { key } }, { traceparent: parent }) => {
    const slot = manualSlot((await find(id)).settings, key, new Date());
    const fired = await transact(service, async (unit) => {
      const dispatches = await fireSlots(unit, [slot], parent);
      for (const { run, traceparent } of dispatches)
        if (run && traceparent) unit.send(runsTriggered, { run, traceparent });
      return dispatches.length > 0;
    });
    const schedule = fired ? slot.schedule : await versionThatFired(service, id, slot.name);
    return { slot: slot.name, task_codes: runsOf({ ...slot, schedule }).map(runCode), repeated: !fired };
  });

  serve(service, previewSchedule, ({ body: { after, count, ...timing } }) => {
    const recurrence = recurrenceOf(timing, '');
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

async function versionThatFired({ db }: Scheduler, id: string, slot: string): Promise<ScheduleVersion> {
  const { settings } = await db
    .selectFrom('slot')
    .innerJoin('schedule_version as saved', (join) =>
      join.onRef('saved.id', '=', 'slot.schedule').onRef('saved.version', '=', 'slot.version'),
    )
    .select('settings')
    .where('slot.schedule', '=', id)
    .where('slot.slot', '=', slot)
    .executeTakeFirstOrThrow();
  return settings;
}

function view({ settings, next_due_at, updated_at }: ScheduleRow): Schedule {
  const { en, zh } = describeTiming(settings as ScheduleVersion);
  return {
    description: en,
    description_zh: zh,
    ...(settings as ScheduleVersion),
    next_due_at: next_due_at?.toISOString() ?? null,
    updated_at: updated_at.toISOString(),
  };
}
