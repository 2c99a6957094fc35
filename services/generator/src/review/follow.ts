import {
  findActor,
  getTask,
  reviewsMoved,
  sendCommands,
  serviceCaller,
  storable,
  type NoPost,
  type TicketWithEvents,
} from '@countersign/contracts';
import { call, consume, DONE, hurryJobs, ledgerClient, runJobs, transact } from '@countersign/messaging';
import type { Workshop } from '../content/compose.ts';
import { passageIdsOf, readRevision } from '../content/revisions.ts';
import { reviewJob } from '../slots/jobs.ts';
import { dropIfNotNeeded } from '../slots/need.ts';
import { findSlot, ifUnmoved, lockSlot, release, startWriting, stop, update } from '../slots/store.ts';
import { ownFault } from '../slots/writer.ts';
import type { RevisionRow, Slot } from '../tables.ts';
import { contentPath, openingCommands, reviewCode, verdictOf } from './ticket.ts';

/** Only in case a wake-up is lost. */
const LOOK_AGAIN_MS = 60_000;
/** After this many revisions a return goes to a person, not back to the model. */
const REVISIONS_BY_MODEL_MAX = 6;

/** One job sees a review ticket through its life: opens it, acts on its verdict, and withdraws it when overtaken. */
export function followReviews({ service, library, findSchedule }: Workshop): void {
  const tellLedger = ledgerClient(service);

  consume(service, reviewsMoved, async (moves) => {
    // One at a time, so that no transaction holds one job's row while it waits for another's.
    for (const code of new Set(moves.map(({ task_code }) => task_code)))
      await transact(service, (unit) => hurryJobs(unit, reviewJob, [code]));
  });

  /** Gives the ledger's refusal, if any. */
  async function open(slot: Slot, revision: RevisionRow, reviewer: string): Promise<string | undefined> {
    const body = openingCommands(revision, slot, reviewer, await library.readSources(passageIdsOf(revision.content)));
    // So that a blocked ticket goes to the schedule's owner.
    const caller = { ...serviceCaller('generator'), default_acceptor: (await findSchedule(revision)).owner };
    const [dispatched] = await call(service, sendCommands, { body }, { caller });
    return dispatched?.error?.message;
  }

  async function judge(seen: Slot, revision: RevisionRow, ticket: TicketWithEvents): Promise<void> {
    const { task_code, status, acceptor, executor, seq } = ticket;
    const verdict = verdictOf(ticket, revision);
    const end = (why: NoPost): Promise<void> => ifUnmoved(service, seen, (unit, slot) => stop(unit, slot, why));
    if (verdict.kind === 'approved' && (await call(service, findActor, { id: verdict.by }))?.kind === 'human')
      return ifUnmoved(service, seen, release);
    if (verdict.kind === 'approved' || verdict.kind === 'void') {
      return end({
        code: 'approval_void',
        reason: `${verdict.by} accepted ${task_code}, but only a person's approval of the unaltered ticket counts. Send the run again for a new review.`,
        skip: 'unplanned',
      });
    }
    if (verdict.kind === 'cancelled')
      return end({
        code: 'review_cancelled',
        reason: `${verdict.by} cancelled ${task_code}: ${verdict.reason}`,
        skip: 'planned',
      });
    if (new Date() > seen.not_after) {
      return end({
        code: 'not_approved',
        reason: `${task_code} was not approved by ${seen.not_after.toISOString()}. Send the run again for a new review.`,
        skip: 'unplanned',
      });
    }
    // A returned edit is its editor's move.
    if (verdict.kind === 'returned' && executor === 'generator') {
      const schedule = await findSchedule(seen);
      if (schedule.agent && seen.revision < REVISIONS_BY_MODEL_MAX)
        return ifUnmoved(service, seen, (unit, slot) => startWriting(unit, slot, schedule, verdict.reason));
      const reason = `${verdict.by} returned it: ${storable(verdict.reason, 3000)}\nEdit it in the console or with POST ${contentPath(seen)}/revisions, or cancel this ticket to skip the post.`;
      await tellLedger({
        type: 'receipt',
        task_code,
        receipt_id: `block:${seq}`,
        expected_seq: seq,
        action: 'block',
        reason,
      });
    }
    if (await dropIfNotNeeded(service, seen)) return;
    const reviewer = status === 'submitted' ? acceptor : null;
    if (reviewer !== seen.reviewer) await ifUnmoved(service, seen, (unit, slot) => update(unit, slot, { reviewer }));
  }

  async function withdraw(task_code: string, slot: Slot): Promise<void> {
    const reason = storable(slot.no_post?.reason ?? 'A new revision takes its place.', 4000);
    const cancel = { type: 'receipt', task_code, receipt_id: 'withdraw', action: 'cancel', reason };
    // A refusal only says that the ticket was never opened, or has ended.
    await call(service, sendCommands, { body: [cancel] });
  }

  runJobs(service, reviewJob, {
    concurrency: 32,
    async work(job) {
      const { payload, key: task_code } = job;
      const seen = await findSlot(service.db, payload);
      if (!seen) return DONE;
      const revision = await readRevision(service.db, payload);
      // Even one that is about to be withdrawn, or an earlier claim of this job could open it afterwards.
      const refusal = job.progress ? undefined : await open(seen, revision, payload.reviewer);
      if (seen.revision !== payload.revision || seen.state !== 'in_review') {
        if (seen.revision !== payload.revision || seen.state !== 'ready') await withdraw(task_code, seen);
        return DONE;
      }
      if (refusal) {
        const why = { code: 'review_failed', reason: `No review could be opened. ${refusal} Check review.reviewers.` };
        return ifUnmoved(service, seen, (unit, slot) => stop(unit, slot, why)).then(() => DONE);
      }
      await judge(seen, revision, await call(service, getTask, { params: { task_code } }));
      return {
        kind: 'again',
        at: new Date(Math.min(Date.now() + LOOK_AGAIN_MS, seen.not_after.getTime() + 1)),
        progress: { opened: true },
      };
    },
    async abandon(unit, { key, payload }, cause) {
      const slot = await lockSlot(unit, payload);
      if (slot.state === 'in_review' && reviewCode(slot) === key) await stop(unit, slot, ownFault(cause));
    },
  });
}
