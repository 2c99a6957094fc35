import { findRunsInFlight, runCode, type ReceiptCommand, type RunSpec } from '@countersign/contracts';
import {
  call,
  DONE,
  ledgerClient,
  runJobs,
  type JobKind,
  type TellLedger,
  type UnitCore,
} from '@countersign/messaging';
import type { Skip, Slot } from '../slots.ts';
import type { Scheduler } from '../tables.ts';
import { addBatch, type Batch, type TracedSlot } from './batch.ts';
import { overlapSkips } from './overlap.ts';

interface Order {
  readonly run: RunSpec;
  readonly owner: string;
  readonly skip?: Skip | undefined;
  readonly replaces?: Slot['replaces'];
  readonly traceparent: string;
}

const dispatchJob: JobKind<Batch<Order>> = { name: 'dispatch' };
const dispatchAloneJob: JobKind<Batch<Order>, Record<string, Skip>> = { name: 'dispatch-unless-overlapping' };

export async function oweRuns(unit: UnitCore, slots: readonly TracedSlot[]): Promise<void> {
  const goesAlone = ({ schedule, cause, skip }: TracedSlot): boolean =>
    schedule.overlap === 'skip' && cause === 'clock' && !skip;
  await addBatch(unit, dispatchJob, slots.filter((slot) => !goesAlone(slot)).flatMap(ordersOf));
  await addBatch(unit, dispatchAloneJob, slots.filter(goesAlone).flatMap(ordersOf));
}

export function handOverRuns(service: Scheduler): void {
  const tellLedger = ledgerClient(service, ['unknown_actor']);

  runJobs(service, dispatchJob, {
    concurrency: 20,
    work: ({ payload }) => Promise.all(payload.items.map((order) => place(tellLedger, order))).then(() => DONE),
  });

  // One at a time, so that each batch sees the runs of the one before.
  runJobs(service, dispatchAloneJob, {
    concurrency: 1,
    async work(job) {
      const { items } = job.payload;
      const wanted = items.map(({ run }) => run);
      const schedules = [...new Set(wanted.map(({ schedule }) => schedule))];
      const skips = job.progress ?? overlapSkips(wanted, await call(service, findRunsInFlight, schedules));
      await job.save(skips); // A second try must not judge again: it would meet its own runs.
      await Promise.all(items.map((order) => place(tellLedger, { ...order, skip: skips[runCode(order.run)] })));
      return DONE;
    },
  });
}

function ordersOf({ schedule, name, channels, dueAt, notAfter, skip, replaces, traceparent }: TracedSlot): Order[] {
  const times = { due_at: dueAt.toISOString(), not_after: notAfter.toISOString() };
  return channels.map((channel) => ({
    run: { schedule: schedule.id, schedule_version: schedule.version, slot: name, channel, ...times },
    owner: schedule.owner,
    skip,
    replaces: replaces?.filter((run) => run.channel === channel),
    traceparent,
  }));
}

/** A skipped run starts as a draft, which no service acts on: nothing is written or sent for it, whatever fails. */
async function place(tellLedger: TellLedger, order: Order): Promise<void> {
  const { run, owner, traceparent } = order;
  const task_code = runCode(run);
  const dispatch = {
    type: 'dispatch',
    task_code,
    title: `${run.schedule} → ${run.channel}`,
    run,
    traceparent,
  } as const;
  const foreseen = order.skip ?? (await cancelReplaced(tellLedger, order));
  const { error } = await tellLedger({ ...dispatch, actor: owner, draft: foreseen !== undefined });
  if (error) await tellLedger({ ...dispatch, draft: true });
  const skip = foreseen ?? (error && ownerDisabled(owner));
  if (!skip) return;
  await tellLedger({ ...ending('block', { task_code, skip, traceparent }), expected_seq: 1 });
  // Nobody has to look at a skip that was chosen.
  if (skip.kind === 'planned') await tellLedger(ending('cancel', { task_code, skip, traceparent }));
}

/** A blocked run may be sent again at any moment, so its replacement goes out only once it is cancelled. */
async function cancelReplaced(
  tellLedger: TellLedger,
  { run, replaces = [], traceparent }: Order,
): Promise<Skip | undefined> {
  for (const { task_code, seq } of replaces) {
    const key = { task_code, receipt_id: `replace:${run.slot}`, expected_seq: seq };
    const reason = `A backfill replaced it with ${runCode(run)}.`;
    const { status } = await tellLedger({ type: 'receipt', ...key, action: 'cancel', reason, traceparent });
    if (status === 'cancelled') continue;
    return {
      kind: 'planned',
      reason_code: 'already_retried',
      reason: `${task_code} was sent again before this backfill.`,
    };
  }
  return undefined;
}

function ownerDisabled(owner: string): Skip {
  const reason = `The schedule's owner, ${owner}, is disabled. Give it another owner, then backfill it.`;
  return { kind: 'unplanned', reason_code: 'owner_disabled', reason };
}

function ending(
  action: 'block' | 'cancel',
  { skip, ...run }: { task_code: string; skip: Skip; traceparent: string },
): ReceiptCommand {
  const { kind, reason_code, reason } = skip;
  const receipt_id = `${action}:${reason_code}`;
  return { type: 'receipt', ...run, receipt_id, action, reason, facts: { reason_code, skip: kind } };
}
