import type { ChannelStore } from '@countersign/channels';
import { getTask, type ReceiptCommand, type RunEvent } from '@countersign/contracts';
import {
  addJobs,
  call,
  DONE,
  ledgerClient,
  repeatAsLeader,
  runJobs,
  setbacksAfter,
  transact,
  untilBeat,
  type JobKind,
} from '@countersign/messaging';
import type { Dispatcher } from '../tables.ts';

const PASS_MS = 4000;
/** A run's time is stamped before its commit, so each pass goes back this far before the last. */
const OVERLAP_MS = 90_000;
/** By then, whatever was due before the restore has long had its ending. */
const WATCH_MS = 30 * 24 * 3600 * 1000;
const RUNS_AT_ONCE = 50;

export const TO_LOOK_UP = 'A backup was restored, and this may have gone out after it was made. It is only looked up.';
const NO_LOOK_UP = 'A backup was restored, and this may have gone out after it was made. It could not be looked up.';

type Move = Pick<ReceiptCommand, 'action' | 'reason' | 'evidence_ref' | 'facts'>;

const reopenJob: JobKind<RunEvent> = { name: 'reopen-after-restore' };

/**
 * `blocked` says that nothing went out, which nobody knows of a run that was due before a restore. So when any service
 * blocks one, such as the scheduler for being late, it is dispatched again, which can only lead to a look-up.
 */
export function lookUpAfterRestore(service: Dispatcher, store: ChannelStore): void {
  const tellLedger = ledgerClient(service);
  let swept: { restoredAt: number; until: number } | undefined;

  repeatAsLeader(service, 'restored runs', async () => {
    const now = Date.now();
    const restoredAt = (await store.sending()).restored_at?.getTime();
    if (!restoredAt || now > restoredAt + WATCH_MS) return untilBeat(PASS_MS);
    const from = swept?.restoredAt === restoredAt ? Math.max(swept.until - OVERLAP_MS, restoredAt) : restoredAt;
    for await (const page of setbacksAfter(service, new Date(from))) {
      const jobs = page
        .filter(({ status, facts }) => status === 'blocked' && facts.skip !== 'planned')
        .filter(({ run }) => Date.parse(run.due_at) < restoredAt)
        .map((payload) => ({ key: `${payload.task_code} ${payload.seq}`, payload }));
      if (jobs.length > 0) await transact(service, (unit) => addJobs(unit, reopenJob, jobs));
    }
    swept = { restoredAt, until: now };
    return PASS_MS;
  });

  /** Blocked a second time, it has no text or no channel to look it up by. It goes to the confirmer as in doubt. */
  async function movesFor({ task_code, seq, run }: RunEvent): Promise<Move[]> {
    const dispatch = { action: 'dispatch', reason: TO_LOOK_UP } as const;
    const { events } = await call(service, getTask, { params: { task_code } });
    if (!events.some((event) => event.seq < seq && event.reason === TO_LOOK_UP)) return [dispatch];
    const unsent = { count: 1, reason_code: 'no_reply', reason: NO_LOOK_UP };
    // Every channel that a schedule can name has a first version, and with no parts it does not matter which.
    const report = { channel_version: 1, content_sha256: '', parts: [], unsent, may_be_live: true };
    const facts = { deadline: run.not_after, report };
    return [dispatch, { action: 'start' }, { action: 'submit', evidence_ref: 'restored backup', facts }];
  }

  runJobs(service, reopenJob, {
    concurrency: RUNS_AT_ONCE,
    async work({ payload }) {
      const { task_code, seq, traceparent } = payload;
      // Sent together, so that the generator cannot block the run between them.
      const receipts = (await movesFor(payload)).map((move, index) => {
        const key = { task_code, receipt_id: `restored:${seq}:${move.action}`, expected_seq: seq + index };
        return tellLedger({ type: 'receipt', ...key, ...move, traceparent });
      });
      await Promise.all(receipts);
      return DONE;
    },
  });
}
