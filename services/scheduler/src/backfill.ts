import { sql } from 'kysely';
import { backfillSchedule, Refusal } from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import { planBackfill } from './backfill-plan.ts';
import { scheduleChecker } from './check.ts';
import { findPlannedSkips, findSchedule } from './find.ts';
import { fireSlots } from './fire.ts';
import { findRuns } from './history.ts';
import { timesFrom } from './slots.ts';
import type { LiveSchedule, Scheduler } from './tables.ts';

const SLOTS_MAX = 500;

export function serveBackfill(service: Scheduler): void {
  const { db } = service;
  serve(service, backfillSchedule, async ({ params: { id }, body: { from, until, dry_run } }) => {
    const now = new Date();
    const row = await findSchedule(db, id);
    const { settings } = row;
    const [start, end] = [new Date(from), until ? new Date(until) : now];
    const times = pastTimes(row, start, end, now);
    await scheduleChecker(service)(id, { ...settings, enabled: true });
    const recorded = await db
      .selectFrom('slot')
      .selectAll()
      .where('schedule', '=', id)
      .where('cause', '<>', 'trigger')
      .where(sql<boolean>`due_at = any(${times})`)
      .execute();
    const [runs, skips] = await Promise.all([findRuns(service, recorded), findPlannedSkips(db, [id], start)]);
    const plans = times.map((dueAt) => {
      const slots = recorded.filter(({ due_at }) => +due_at === +dueAt);
      return planBackfill(settings, { dueAt, slots, runs, isSkipPlanned: skips(id, dueAt) !== undefined }, now);
    });
    const items = plans.flatMap((plan) => plan.items);
    if (dry_run) return { dry_run, fired: 0, items };

    const slots = plans.flatMap(({ slot }) => slot ?? []);
    const fired = await transact(service, (unit) => fireSlots(unit, slots));
    return { dry_run, fired: fired.reduce((sum, { channels }) => sum + (channels.length || 1), 0), items };
  });
}

/** The due times in the range that the clock has left behind. */
function pastTimes({ id, settings, next_due_at }: LiveSchedule, start: Date, end: Date, now: Date): Date[] {
  if (start > end || start > now) throw new Refusal(400, 'invalid_request', 'from: give a past time, before until.');
  const times: Date[] = [];
  for (const at of timesFrom(settings, id, start)) {
    if (at > end || at > now || (next_due_at && at >= next_due_at)) break;
    if (times.push(at) <= SLOTS_MAX) continue;
    const advice = `Backfill up to ${times.at(-2)?.toISOString()} first.`;
    throw new Refusal(400, 'backfill_too_large', `The range holds more than ${SLOTS_MAX} slots. ${advice}`);
  }
  return times;
}
