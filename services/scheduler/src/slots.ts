import { hash } from 'node:crypto';
import { recurrenceOf, type Timing } from '@countersign/calendar';
import { slotAt, type FiredSlot, type Run, type ScheduleVersion } from '@countersign/contracts';

/** Under `catch_up: latest`, a slot this late gives way to a later one that is also due. */
const SUPERSEDED_AFTER_MS = 60_000;

/** Why a slot, or one of its runs, is recorded without being carried out. */
export interface Skip {
  readonly kind: 'planned' | 'unplanned';
  readonly reason_code: string;
  readonly reason: string;
}

export interface Slot {
  readonly schedule: ScheduleVersion;
  readonly name: string;
  readonly cause: FiredSlot['cause'];
  readonly channels: readonly string[];
  readonly dueAt: Date;
  readonly notAfter: Date;
  readonly skip?: Skip | undefined;
  /** Earlier runs of this due time, as a backfill saw them. */
  readonly replaces?: readonly Pick<Run, 'task_code' | 'channel' | 'seq'>[];
}

/** Where the clock has got to in one schedule. */
export interface Cursor {
  readonly schedule: ScheduleVersion;
  readonly from: Date;
  readonly plannedSkipAt: (dueAt: Date) => Skip | undefined;
}

/** The due times from `from` on, inclusive. */
export function* timesFrom(timing: Timing, seed: string, from: Date): Generator<Date, undefined> {
  const recurrence = recurrenceOf(timing, seed);
  for (let at = recurrence.next(new Date(from.getTime() - 1)); at; at = recurrence.next(at)) yield at;
}

export function latestTime({ late_s }: Pick<ScheduleVersion, 'late_s'>, dueAt: Date): Date {
  return new Date(dueAt.getTime() + late_s * 1000);
}

/** Up to `countMax` slots that are due by `now`, and when the one after them is due. */
export function dueSlots(cursor: Cursor, now: Date, countMax: number): { slots: Slot[]; next: Date | null } {
  const { schedule, plannedSkipAt } = cursor;
  const recurrence = recurrenceOf(schedule, schedule.id);
  const slots: Slot[] = [];
  let dueAt: Date | undefined = cursor.from;
  while (dueAt && dueAt <= now && slots.length < countMax) {
    const next = recurrence.next(dueAt);
    const hasSuccessor = next !== undefined && next <= now && !plannedSkipAt(next);
    slots.push({
      schedule,
      name: slotAt(dueAt),
      cause: 'clock',
      channels: schedule.channels,
      dueAt,
      notAfter: latestTime(schedule, dueAt),
      skip: plannedSkipAt(dueAt) ?? lateSkip(schedule, now.getTime() - dueAt.getTime(), hasSuccessor),
    });
    dueAt = next;
  }
  return { slots, next: dueAt ?? null };
}

/** Work is still wanted when it is given out late, so `late_s` binds posts alone. */
function lateSkip(
  { ticket, late_s, catch_up }: ScheduleVersion,
  lateMs: number,
  hasSuccessor: boolean,
): Skip | undefined {
  const skip = (reason_code: string, cause: string): Skip => ({
    kind: 'unplanned',
    reason_code,
    reason: `The scheduler reached this slot ${Math.round(lateMs / 1000)} s late, ${cause}. Backfill it if it is still wanted.`,
  });
  if (!ticket && lateMs > late_s * 1000) return skip('too_late', `and late_s allows ${late_s}`);
  if (catch_up === 'all' || !hasSuccessor || lateMs <= SUPERSEDED_AFTER_MS) return undefined;
  return skip('superseded', 'when the next one was due too');
}

export function manualSlot(schedule: ScheduleVersion, key: string, now: Date): Slot {
  const name = `manual-${hash('sha256', key).slice(0, 16)}`;
  const { channels } = schedule;
  return { schedule, name, cause: 'trigger', channels, dueAt: now, notAfter: latestTime(schedule, now) };
}
