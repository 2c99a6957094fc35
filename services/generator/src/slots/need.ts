import { isDeepStrictEqual } from 'node:util';
import { recurrenceOf } from '@countersign/calendar';
import { getTask, listComingSlots } from '@countersign/contracts';
import { call } from '@countersign/messaging';
import { currentSchedule } from '../content/schedules.ts';
import type { Generator, Slot } from '../tables.ts';
import { hasRuns, NOT_NEEDED } from './rules.ts';
import { ifUnmoved, stop } from './store.ts';

/** Stops a slot that nothing will publish, to spare tokens and a reviewer's time. True if it should be read again. */
export async function dropIfNotNeeded(service: Generator, seen: Slot): Promise<boolean> {
  if (await (hasRuns(seen) ? hasWaitingRun(service, seen) : isStillComing(service, seen))) return false;
  await ifUnmoved(service, seen, async (unit, slot) => {
    if (isDeepStrictEqual(slot.runs, seen.runs)) await stop(unit, slot, NOT_NEEDED);
  });
  return true;
}

async function hasWaitingRun(service: Generator, { runs }: Slot): Promise<boolean> {
  for (const { task_code } of Object.values(runs)) {
    if ((await call(service, getTask, { params: { task_code } })).status === 'dispatched') return true;
  }
  return false;
}

async function isStillComing(service: Generator, { schedule: id, due_at }: Slot): Promise<boolean> {
  // Once it is due, its runs may be on their way whatever the schedule now says.
  if (due_at <= new Date()) return true;
  const schedule = await currentSchedule(service, id);
  if (!schedule?.enabled || !schedule.review) return false;
  const { items } = await call(service, listComingSlots, {
    query: { schedule: id, from: due_at.toISOString(), limit: 1 },
  });
  if (items.some((slot) => slot.skipped && slot.due_at === due_at.toISOString())) return false;
  return (
    recurrenceOf(schedule, schedule.id)
      .next(new Date(due_at.getTime() - 1))
      ?.getTime() === due_at.getTime()
  );
}
