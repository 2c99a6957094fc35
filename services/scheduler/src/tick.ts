import { repeat, transact, type Loop, untilBeat } from '@countersign/messaging';
import { fireDue } from './fire.ts';
import type { Scheduler } from './tables.ts';

const SCHEDULES_PER_TICK = 500;
/** Only to notice another replica's edits: the replica that saves a schedule wakes itself. */
const REST_MS_MAX = 2000;
/** While something is due but another replica holds it. */
const REST_MS_HELD = 100;

/** Every replica ticks. A row lock gives each due schedule to one, and a frozen one loses it when its transaction times out. */
export function tick(service: Scheduler): Loop {
  return repeat(service, 'tick', async () => {
    const { soonest } = await service.db
      .selectFrom('schedule')
      .select(({ fn }) => fn.min<Date | null>('next_due_at').as('soonest'))
      .executeTakeFirstOrThrow();
    const waitMs = (soonest?.getTime() ?? Infinity) - Date.now();
    if (waitMs > 0) return Math.min(waitMs, untilBeat(REST_MS_MAX));

    return transact(service, async (unit) => {
      const now = new Date();
      const due = await unit.db
        .selectFrom('schedule')
        .selectAll()
        .where('next_due_at', '<=', now)
        .orderBy('next_due_at')
        .limit(SCHEDULES_PER_TICK)
        .forUpdate()
        .skipLocked()
        .execute();
      await fireDue(unit, due, now);
      return due.length > 0 ? 0 : REST_MS_HELD;
    });
  });
}
