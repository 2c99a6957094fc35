import { sql } from 'kysely';
import { recurrenceOf } from '@countersign/calendar';
import { reviewedScheduleSaved, slotAt } from '@countersign/contracts';
import { addJobs, consume, DONE, hurryJobs, runJobs, transact } from '@countersign/messaging';
import { currentSchedule } from '../content/schedules.ts';
import { reviewCode } from '../review/ticket.ts';
import type { Generator } from '../tables.ts';
import { aheadJob, reviewJob } from './jobs.ts';
import { openSlot } from './store.ts';

/** However large `ahead_s` is, since each costs tokens and a reviewer's time. */
const SLOTS_AHEAD_MAX = 50;

/** Opens each slot of a reviewed schedule before it is due. Its runs come on time, and find it written or approved. */
export function writeAhead(service: Generator): void {
  consume(service, reviewedScheduleSaved, (saved) =>
    transact(service, async (unit) => {
      await addJobs(
        unit,
        aheadJob,
        saved.map((payload) => ({ key: `${payload.id}:${payload.version}`, payload })),
      );
      const inReview = await unit.db
        .selectFrom('slot')
        .select(['schedule', 'slot', 'revision'])
        .where('schedule', '=', sql<string>`any(${saved.map(({ id }) => id)})`)
        .where('due_at', '>', new Date())
        .where('state', '=', 'in_review')
        .execute();
      await hurryJobs(unit, reviewJob, inReview.map(reviewCode));
    }),
  );

  runJobs(service, aheadJob, {
    concurrency: 8,
    async work({ payload: { id, version }, progress }) {
      const schedule = await currentSchedule(service, id);
      if (schedule?.version !== version || !schedule.enabled || !schedule.review?.ahead_s) return DONE;
      const aheadMs = schedule.review.ahead_s * 1000;
      const recurrence = recurrenceOf(schedule, schedule.id);
      const now = new Date();
      let after = progress?.after ?? '';
      const first = recurrence.next(now);

      for (let due_at = first, count = 0; first && due_at; due_at = recurrence.next(due_at), count++) {
        const opensAt = count === SLOTS_AHEAD_MAX ? first : new Date(due_at.getTime() - aheadMs);
        if (opensAt > now) return { kind: 'again', at: opensAt, progress: { after } };
        if (due_at.toISOString() <= after) continue;
        const slot = slotAt(due_at);
        const span = service.tracer.start('write ahead', {
          attributes: { 'countersign.schedule': id, 'countersign.slot': slot },
        });
        const times = {
          slot,
          due_at,
          not_after: new Date(due_at.getTime() + schedule.late_s * 1000),
          traceparent: span.traceparent,
        };
        await transact(service, (unit) => openSlot(unit, schedule, times));
        span.end();
        after = due_at.toISOString();
      }
      return DONE;
    },
  });
}
