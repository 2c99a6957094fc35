import { runsDispatched, type NoPost, type ScheduleVersion } from '@countersign/contracts';
import { consume, transact } from '@countersign/messaging';
import { composeFromTemplate, type Workshop } from '../content/compose.ts';
import { hashContent, slotKey, storeRevisions } from '../content/revisions.ts';
import type { Dispatch, NewRevision } from '../tables.ts';
import { answer } from './answers.ts';
import { openSlot } from './store.ts';

/** Answers at once, and in bulk, the runs that need only their template. The others wait with their slot. */
export function takeRuns({ service, findSchedule }: Workshop): void {
  consume(service, runsDispatched, async (events) => {
    const drafts = new Map<string, NewRevision | NoPost>();
    const taken = await Promise.all(
      events.map(async ({ task_code, seq, run, facts, traceparent: parent }) => {
        const attributes = { 'countersign.task_code': task_code };
        const span = service.tracer.start('write content', { parent, kind: 'consumer', attributes });
        const dispatch: Dispatch = { task_code, seq, run, traceparent: span.traceparent };
        const schedule = await findSchedule(run);
        const key = slotKey(run);
        if (!schedule.agent && !schedule.review && !drafts.has(key)) drafts.set(key, draftOf(schedule, dispatch));
        // A person who sends a run again gives it more time.
        return { key, dispatch, schedule, span, not_after: new Date(facts.deadline ?? run.not_after) };
      }),
    );

    await transact(service, async (unit) => {
      const stored = await storeRevisions(
        unit,
        [...drafts.values()].filter((draft) => 'content' in draft),
      );
      const answers: [Dispatch, NewRevision | NoPost][] = [];
      // In one order, so that two replicas cannot deadlock on slots.
      for (const { key, dispatch, schedule, not_after } of taken.toSorted(
        (a, b) => Number(a.key > b.key) - Number(a.key < b.key),
      )) {
        const given = stored.get(key) ?? drafts.get(key);
        // What is stored may have been written ahead, for a review that the schedule no longer asks for.
        if (given && !('content' in given && given.schedule_version !== schedule.version)) {
          answers.push([dispatch, given]);
          continue;
        }
        const { run, traceparent } = dispatch;
        await openSlot(
          unit,
          schedule,
          { slot: run.slot, due_at: new Date(run.due_at), not_after, traceparent },
          dispatch,
        );
      }
      await answer(unit, answers);
    });
    for (const { span } of taken) span.end();
  });
}

function draftOf(
  settings: ScheduleVersion,
  { run: { schedule, slot, schedule_version, due_at } }: Dispatch,
): NewRevision | NoPost {
  const composed = composeFromTemplate(settings, slot, new Date(due_at));
  if ('noPost' in composed) return composed.noPost;
  const { content } = composed;
  return {
    schedule,
    slot,
    revision: 1,
    schedule_version,
    content,
    content_sha256: hashContent(content),
    editor: null,
    review: null,
  };
}
