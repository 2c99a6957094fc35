import { sql } from 'kysely';
import type { NoPost } from '@countersign/contracts';
import { DONE, runJobs } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import { compose, type Workshop } from '../content/compose.ts';
import { readRevision } from '../content/revisions.ts';
import type { Generator, Slot } from '../tables.ts';
import { writeJob } from './jobs.ts';
import { dropIfNotNeeded } from './need.ts';
import { addRevision, findSlot, ifUnmoved, lockSlot, stop } from './store.ts';

const WRITERS_MAX = 64;
const WRITERS_PER_MODEL_MAX = 8;
const FIRST_RETRY_MS = 2000;
const RETRY_GROWTH = 5;
const LONGEST_RETRY_MS = 300_000;
/** Only in case the earlier slot's wake-up is missed. */
const BEHIND_EARLIER_SLOT_MS = 5000;

/** Writes the slots that need a model or a review. */
export function runWriters(workshop: Workshop): void {
  const { service, findSchedule } = workshop;

  runJobs(service, writeJob, {
    concurrency: WRITERS_MAX,
    concurrencyPerLane: WRITERS_PER_MODEL_MAX,
    async work({ payload, progress: { tries } = { tries: 0 } }) {
      const seen = await findSlot(service.db, payload);
      if (seen?.turn !== payload.turn) return DONE;
      const giveUp = (why: NoPost): Promise<typeof DONE> =>
        ifUnmoved(service, seen, (unit, slot) => stop(unit, slot, why)).then(() => DONE);
      if (new Date() > seen.not_after) return giveUp(tooLate(seen));
      const schedule = await findSchedule(seen);
      if (schedule.agent && (await isBehindEarlierSlot(service, seen)))
        return { kind: 'again', at: new Date(Date.now() + BEHIND_EARLIER_SLOT_MS) };
      if (await dropIfNotNeeded(service, seen)) return { kind: 'again', at: new Date() };

      const { traceparent, returned: reason } = payload;
      const returned = reason ? { reason, content: (await readRevision(service.db, seen)).content } : undefined;
      const composed = await compose(workshop, {
        schedule,
        slot: seen.slot,
        dueAt: seen.due_at,
        traceparent,
        returned,
      });
      if ('content' in composed) {
        await ifUnmoved(service, seen, (unit, slot) =>
          addRevision(unit, slot, composed.content, { reviewer: schedule.review?.reviewers[0] }),
        );
        return DONE;
      }
      if (service.stopping.aborted) return { kind: 'again', at: new Date() };
      const { retryAfterMs, ...why } = composed.noPost;
      const at = new Date(
        Date.now() + Math.max(retryAfterMs ?? 0, Math.min(FIRST_RETRY_MS * RETRY_GROWTH ** tries, LONGEST_RETRY_MS)),
      );
      if (retryAfterMs === undefined || tries >= (schedule.agent?.retries ?? 0) || !(at < seen.not_after))
        return giveUp(why);
      service.log.warn(
        { schedule: schedule.id, slot: seen.slot, reason: why.reason, again_at: at, trace_id: traceIdOf(traceparent) },
        'Could not write a post; it will be tried again',
      );
      return { kind: 'again', at, progress: { tries: tries + 1 } };
    },
    async abandon(unit, { payload }, cause) {
      const slot = await lockSlot(unit, payload);
      if (slot.turn === payload.turn) await stop(unit, slot, ownFault(cause));
    },
  });
}

export function ownFault(cause: string): NoPost {
  return {
    code: 'internal_error',
    reason: `The generator failed (${cause}). See its log, then send the run again.`,
  };
}

function tooLate({ not_after }: Slot): NoPost {
  return {
    code: 'too_late',
    reason: `It was not written by ${not_after.toISOString()}. Send it again if it is still wanted.`,
    skip: 'unplanned',
  };
}

/** A schedule's slots are written in turn, so that each can avoid repeating those before it. */
async function isBehindEarlierSlot({ db }: Generator, { schedule, slot, due_at }: Slot): Promise<boolean> {
  const { rows } = await sql`select from slot
    where schedule = ${schedule} and state = 'writing' and (due_at, slot) < (${due_at}, ${slot}) limit 1`.execute(db);
  return rows.length > 0;
}
