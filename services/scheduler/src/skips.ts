import { Refusal, skipSlot, unskipSlot, type ScheduleVersion } from '@countersign/contracts';
import { serve, transact } from '@countersign/messaging';
import { comingSlot } from './coming.ts';
import { findSchedule } from './find.ts';
import { timesFrom } from './slots.ts';
import type { Scheduler } from './tables.ts';

/** Both take the schedule's lock, so the tick sees a skip either wholly or not at all. */
export function serveSkips(service: Scheduler): void {
  serve(service, skipSlot, ({ params: { id }, body }, { caller }) =>
    transact(service, async (unit) => {
      const { settings } = await findSchedule(unit.db, id, { lock: true });
      const due_at = slotToCome(settings, body.due_at, new Date());
      const reason = `Skipped by ${caller.id}${body.reason ? `: ${body.reason}` : '.'}`;
      await unit.db
        .insertInto('planned_skip')
        .values({ schedule: id, due_at, reason })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return comingSlot(settings, due_at, true);
    }),
  );

  serve(service, unskipSlot, ({ params: { id, due_at } }) =>
    transact(service, async (unit) => {
      await findSchedule(unit.db, id, { lock: true });
      const dueAt = new Date(due_at);
      const { numDeletedRows } = await unit.db
        .deleteFrom('planned_skip')
        .where((row) => row.and({ schedule: id, due_at: dueAt }))
        .executeTakeFirstOrThrow();
      if (numDeletedRows === 0n) {
        throw new Refusal(404, 'skip_not_found', `"${id}" has no skip at ${due_at}. GET /v1/slots shows its skips.`);
      }
      if (dueAt > new Date()) return null;
      throw new Refusal(409, 'slot_fired', `The slot at ${due_at} has passed. Trigger the schedule instead.`);
    }),
  );
}

function slotToCome(schedule: ScheduleVersion, wanted: string | undefined, now: Date): Date {
  const from = wanted ? new Date(wanted) : now;
  if (from < now) throw new Refusal(409, 'slot_fired', `due_at: ${wanted} has passed. Cancel its runs instead.`);
  const next = timesFrom(schedule, schedule.id, from).next().value;
  if (next && (!wanted || +next === +from)) return next;
  const advice = next ? `The first after it is ${next.toISOString()}.` : 'It has none later either.';
  throw new Refusal(404, 'slot_not_found', `"${schedule.id}" has no slot at ${from.toISOString()}. ${advice}`);
}
