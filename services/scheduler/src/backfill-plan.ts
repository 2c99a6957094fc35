import { owedBySlot, slotAt, type BackfillItem, type Run, type ScheduleVersion } from '@countersign/contracts';
import { latestTime, type Slot } from './slots.ts';
import type { SlotRow } from './tables.ts';

type Because = BackfillItem['because'];

/** Of several earlier tries, the first reason that holds decides. */
const TO_LEAVE: readonly Because[] = ['succeeded', 'opened', 'may_be_live', 'in_flight', 'planned_skip'];
const TO_FIRE: readonly Because[] = ['failed', 'skipped'];
const CHOSEN = new Set(['planned_skip', 'cancelled', 'review_cancelled']);

/** All that is known about one due time. */
export interface Past {
  readonly dueAt: Date;
  readonly slots: readonly SlotRow[];
  readonly runs: ReadonlyMap<string, Run>;
  readonly isSkipPlanned: boolean;
}

export interface Plan {
  readonly items: BackfillItem[];
  /** Absent when there is nothing to fire. */
  readonly slot: Slot | undefined;
}

/** Fires a due time again on each channel where nothing went out, nothing may yet, and nobody chose that. */
export function planBackfill(schedule: ScheduleVersion, past: Past, now: Date): Plan {
  const { dueAt, slots, runs } = past;
  // Two backfills that saw the same past pick the same name, so only one fires.
  const name = `${slotAt(dueAt)}-b${slots.filter(({ cause }) => cause === 'backfill').length + 1}`;
  const tries = slots.flatMap((slot) =>
    owedBySlot(slot).map(({ task_code, channel }) => ({
      task_code,
      channel,
      because: channel === null ? ticketFate(slot) : runFate(runs.get(task_code)),
    })),
  );
  const items = owedBySlot({ schedule: schedule.id, slot: name, channels: schedule.channels }).map(
    ({ task_code, channel }): BackfillItem => {
      const first = (reasons: readonly Because[]): (typeof tries)[number] | undefined =>
        reasons.flatMap((reason) => tries.filter((one) => one.channel === channel && one.because === reason))[0];
      const item = { due_at: dueAt.toISOString(), channel, task_code };
      const obstacle = first(TO_LEAVE);
      if (obstacle) return { ...item, ...obstacle, action: 'leave' };
      if (past.isSkipPlanned) return { ...item, action: 'leave', because: 'planned_skip' };
      return { ...item, action: 'fire', because: first(TO_FIRE)?.because ?? 'never_fired' };
    },
  );
  const firing = items.filter(({ action }) => action === 'fire');
  const channels = firing.flatMap(({ channel }) => channel ?? []);
  const replaces = tries
    .flatMap(({ task_code }) => runs.get(task_code) ?? [])
    .map(({ task_code, channel, seq }) => ({ task_code, channel, seq }));
  const notAfter = latestTime(schedule, now);
  const slot: Slot = { schedule, name, cause: 'backfill', channels, dueAt, notAfter, replaces };
  return { items, slot: firing.length > 0 ? slot : undefined };
}

function runFate(run: Run | undefined): Because {
  if (!run || run.status === 'PENDING' || run.status === 'RUNNING') return 'in_flight';
  if (run.status === 'SUCCESS') return 'succeeded';
  if (run.may_be_live) return 'may_be_live';
  if (CHOSEN.has(run.reason_code ?? '')) return 'planned_skip';
  return run.status === 'FAILED' ? 'failed' : 'skipped';
}

function ticketFate({ skip }: SlotRow): Because {
  if (!skip) return 'opened';
  return skip === 'planned' ? 'planned_skip' : 'skipped';
}
