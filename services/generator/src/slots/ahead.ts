import { getSchedule, Refusal, reviewedScheduleSaved, slotAt } from '@countersign/contracts';
import { addJobs, call, consume, runJobs, transact } from '@countersign/messaging';
import type { Workshop } from '../content/compose.ts';
import { recurrenceOf } from '../content/schedules.ts';
import { aheadJob } from './jobs.ts';
import { openSlot } from './store.ts';

/** However large `ahead_s` is, since each costs tokens and a reviewer's time. */
const SLOTS_AHEAD_MAX = 50;
const DONE = { kind: 'done', result: undefined } as const;

/** Opens each slot of a reviewed schedule before it is due. Its runs come on time, and find it written or approved. */
export function writeAhead({ service, findSchedule }: Workshop): void {
  consume(service, reviewedScheduleSaved, (saved) =>
    transact(service, (unit) =>
      addJobs(
        unit,
        aheadJob,
        saved.map((payload) => ({ key: `${payload.id}:${payload.version}`, payload })),
      ),
    ),
  );

  async function isCurrent(id: string, version: number): Promise<boolean> {
    try {
      return (await call(service, getSchedule, { params: { id } })).version === version;
    } catch (error) {
      if (error instanceof Refusal && error.status === 404) return false;
      throw error;
    }
  }

  runJobs(service, aheadJob, {
    concurrency: 8,
    async work({ payload: { id, version }, progress }) {
      const schedule = await findSchedule({ schedule: id, schedule_version: version });
      if (!schedule.enabled || !schedule.review?.ahead_s || !(await isCurrent(id, version))) return DONE;
      const aheadMs = schedule.review.ahead_s * 1000;
      const recurrence = recurrenceOf(schedule);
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
