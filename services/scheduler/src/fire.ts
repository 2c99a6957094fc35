import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { DispatchCommand } from '@countersign/contracts';
import { insertRows, rowset } from '@countersign/database';
import { addJobs, ledgerClient, runJobs, type JobKind, type Unit } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { dispatchOf, dueSlots, runsOf, type Slot } from './slots.ts';
import type { ScheduleRow, Scheduler, Tables } from './tables.ts';

/** Per transaction, give or take one slot a schedule. */
const RUNS_MAX = 1000;

const dispatchJob: JobKind<{ traceparent: string; dispatches: DispatchCommand[] }> = { name: 'dispatch' };

/** Records the slots and owes the ledger their runs. Returns those runs, which leave out any slot fired before. */
export async function fireSlots(
  unit: Unit<Tables>,
  slots: readonly Slot[],
  parent?: string,
): Promise<DispatchCommand[]> {
  if (slots.length === 0) return [];
  const { tracer, log } = unit.service;
  const traced = slots.map((slot) => {
    const attributes = { 'countersign.schedule': slot.schedule.id, 'countersign.slot': slot.name };
    return { ...slot, span: tracer.start('slot due', { parent, kind: 'producer', attributes }) };
  });
  const insert = insertRows('slot', traced, {
    schedule: ['text', ({ schedule }) => schedule.id],
    slot: ['text', ({ name }) => name],
    version: ['int', ({ schedule }) => schedule.version],
    due_at: ['timestamptz', ({ dueAt }) => dueAt.toISOString()],
    trace_id: ['text', ({ span }) => traceIdOf(span.traceparent)],
  });
  const { rows } = await sql<{
    key: string;
  }>`${insert} on conflict do nothing returning schedule || ':' || slot as key`.execute(unit.db);
  const recorded = new Set(rows.map(({ key }) => key));
  const fired = traced.filter(({ schedule, name }) => recorded.has(`${schedule.id}:${name}`));
  const dispatches = fired.flatMap((slot) =>
    runsOf(slot).map((run) => dispatchOf(run, slot.schedule.owner, slot.span.traceparent)),
  );
  const traceparent = fired[0]?.span.traceparent;
  if (traceparent) await addJobs(unit, dispatchJob, [{ key: randomUUID(), payload: { traceparent, dispatches } }]);
  unit.afterCommit(() => {
    for (const { schedule, name, span } of fired) {
      span.end();
      log.info({ schedule: schedule.id, slot: name, trace_id: traceIdOf(span.traceparent) }, 'A slot is due');
    }
  });
  return dispatches;
}

/** Fires what these locked schedules owe up to `now`. False if there was too much for one transaction. */
export async function fireDue(unit: Unit<Tables>, schedules: readonly ScheduleRow[], now: Date): Promise<boolean> {
  const advances = schedules.flatMap(({ id, settings, next_due_at: from }) => {
    if (!settings || !from || from > now) return [];
    const share = Math.ceil(RUNS_MAX / schedules.length / settings.channels.length);
    return [{ id, ...dueSlots(settings, from, now, share) }];
  });
  if (advances.length === 0) return true;
  await fireSlots(
    unit,
    advances.flatMap(({ slots }) => slots),
  );
  const advanced = rowset('advanced', advances, {
    id: ['text', ({ id }) => id],
    next: ['timestamptz', ({ next }) => next?.toISOString()],
  });
  await sql`update schedule set next_due_at = advanced.next from ${advanced}
    where schedule.id = advanced.id and schedule.id = any(${advances.map(({ id }) => id)})`.execute(unit.db);
  return advances.every(({ next }) => next === null || next > now);
}

/** Repeats each dispatch until the ledger has answered it. */
export function runDispatchJobs(service: Scheduler): void {
  const tellLedger = ledgerClient(service);
  runJobs(service, dispatchJob, {
    concurrency: 2,
    async work({ payload }) {
      await Promise.all(payload.dispatches.map(tellLedger));
      return { kind: 'done', result: undefined };
    },
  });
}
