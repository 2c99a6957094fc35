import { hash } from 'node:crypto';
import { compileTiming, type Recurrence, type Timing } from '@countersign/calendar';
import {
  Refusal,
  runCode,
  slotAt,
  type DispatchCommand,
  type RunSpec,
  type ScheduleVersion,
} from '@countersign/contracts';

/** A slot this late gives way to a later one that is also due, so that an outage ends in one post, not a flood. */
const SUPERSEDED_AFTER_MS = 60_000;

export interface Slot {
  readonly schedule: ScheduleVersion;
  readonly name: string;
  readonly dueAt: Date;
  readonly notAfter: Date;
}

export function recurrenceOf(timing: Timing, seed: string): Recurrence {
  const compiled = compileTiming(timing, seed);
  if (!compiled.ok) throw new Refusal(400, compiled.code, compiled.message);
  return compiled.recurrence;
}

/** Up to `countMax` slots from `from` until `now`, and when the one after them is due. */
export function dueSlots(
  schedule: ScheduleVersion,
  from: Date,
  now: Date,
  countMax: number,
): { slots: Slot[]; next: Date | null } {
  const recurrence = recurrenceOf(schedule, schedule.id);
  const slots: Slot[] = [];
  let dueAt: Date | undefined = from;
  while (dueAt && dueAt <= now && slots.length < countMax) {
    const next = recurrence.next(dueAt);
    const isLate = now.getTime() - dueAt.getTime() > SUPERSEDED_AFTER_MS;
    const lastChance = latestTime(schedule, dueAt);
    const notAfter = isLate && next && next <= now && next < lastChance ? next : lastChance;
    slots.push({ schedule, name: slotAt(dueAt), dueAt, notAfter });
    dueAt = next;
  }
  return { slots, next: dueAt ?? null };
}

export function manualSlot(schedule: ScheduleVersion, key: string, now: Date): Slot {
  const name = `manual-${hash('sha256', key).slice(0, 16)}`;
  return { schedule, name, dueAt: now, notAfter: latestTime(schedule, now) };
}

export function latestTime({ late_s }: Pick<ScheduleVersion, 'late_s'>, dueAt: Date): Date {
  return new Date(dueAt.getTime() + late_s * 1000);
}

export function runsOf({ schedule, name, dueAt, notAfter }: Slot): RunSpec[] {
  return schedule.channels.map((channel) => ({
    schedule: schedule.id,
    schedule_version: schedule.version,
    slot: name,
    channel,
    due_at: dueAt.toISOString(),
    not_after: notAfter.toISOString(),
  }));
}

export function dispatchOf(run: RunSpec, owner: string, traceparent: string): DispatchCommand {
  return {
    type: 'dispatch',
    task_code: runCode(run),
    title: `${run.schedule} → ${run.channel}`,
    actor: owner,
    run,
    traceparent,
  };
}
