import { sql } from 'kysely';
import { insertRows, rowset } from '@countersign/database';
import type { Unit } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { findPlannedSkips } from './find.ts';
import { oweUnforeseen } from './handover/books.ts';
import { oweRuns } from './handover/runs.ts';
import { oweTickets } from './handover/tickets.ts';
import { dueSlots, type Skip, type Slot } from './slots.ts';
import type { ScheduleRow, Tables } from './tables.ts';

/** Per transaction, give or take one slot a schedule. */
const RUNS_MAX = 1000;

/** Records the slots and owes the ledger their runs or tickets. Returns them, less any that was fired before. */
export async function fireSlots(unit: Unit<Tables>, slots: readonly Slot[], parent?: string): Promise<Slot[]> {
  if (slots.length === 0) return [];
  const { tracer, log } = unit.service;
  const traced = slots.map((slot) => {
    const attributes = { 'countersign.schedule': slot.schedule.id, 'countersign.slot': slot.name };
    const span = tracer.start('slot due', { parent, kind: 'producer', attributes });
    return { ...slot, span, traceparent: span.traceparent };
  });
  const insert = insertRows('slot', traced, {
    schedule: ['text', ({ schedule }) => schedule.id],
    slot: ['text', ({ name }) => name],
    version: ['int', ({ schedule }) => schedule.version],
    cause: ['text', ({ cause }) => cause],
    channels: ['jsonb', ({ channels }) => channels],
    due_at: ['timestamptz', ({ dueAt }) => dueAt.toISOString()],
    skip: ['text', ({ skip }) => skip?.kind],
    trace_id: ['text', ({ traceparent }) => traceIdOf(traceparent)],
  });
  const { rows } = await sql<{
    key: string;
  }>`${insert} on conflict do nothing returning schedule || ':' || slot as key`.execute(unit.db);
  const recorded = new Set(rows.map(({ key }) => key));
  const fired = traced.filter(({ schedule, name }) => recorded.has(`${schedule.id}:${name}`));
  await oweRuns(unit, fired);
  await oweTickets(unit, fired);
  await oweUnforeseen(unit, fired);
  unit.afterCommit(() => {
    for (const { schedule, name, span, skip } of fired) {
      span.end();
      const about = { schedule: schedule.id, slot: name, trace_id: traceIdOf(span.traceparent) };
      if (skip) log[skip.kind === 'planned' ? 'info' : 'warn']({ ...about, reason: skip.reason }, 'A slot is skipped');
      else log.info(about, 'A slot is due');
    }
  });
  return fired;
}

/** Fires what these locked schedules owe up to `now`. False if there was too much for one transaction. */
export async function fireDue(unit: Unit<Tables>, rows: readonly ScheduleRow[], now: Date): Promise<boolean> {
  const due = rows.flatMap(({ settings: schedule, next_due_at: from }) =>
    schedule && from && from <= now ? [{ schedule, from }] : [],
  );
  if (due.length === 0) return true;
  const ids = due.map(({ schedule }) => schedule.id);
  const skips = await findPlannedSkips(unit.db, ids, new Date(Math.min(...due.map(({ from }) => from.getTime()))));
  const advances = due.map((cursor) => {
    const { schedule } = cursor;
    const share = Math.ceil(RUNS_MAX / due.length / (schedule.channels.length || 1));
    const plannedSkipAt = (dueAt: Date): Skip | undefined => skips(schedule.id, dueAt);
    return { id: schedule.id, ...dueSlots({ ...cursor, plannedSkipAt }, now, share) };
  });
  await fireSlots(
    unit,
    advances.flatMap(({ slots }) => slots),
  );
  const advanced = rowset('advanced', advances, {
    id: ['text', ({ id }) => id],
    next: ['timestamptz', ({ next }) => next?.toISOString()],
  });
  await sql`update schedule set next_due_at = advanced.next from ${advanced}
    where schedule.id = advanced.id and schedule.id = any(${ids})`.execute(unit.db);
  return advances.every(({ next }) => next === null || next > now);
}
