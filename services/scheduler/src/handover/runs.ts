import { findRunsInFlight, runCode, type RunSpec } from '@countersign/contracts';
import { call, ledgerClient, runJobs, type JobKind, type TellLedger, type UnitCore } from '@countersign/messaging';
import type { Skip } from '../slots.ts';
import type { Scheduler } from '../tables.ts';
import { addBatch, DONE, type Batch, type TracedSlot } from './batch.ts';
import { overlapSkips } from './overlap.ts';

interface Order {
  readonly run: RunSpec;
  readonly owner: string;
  readonly skip?: Skip | undefined;
  readonly traceparent: string;
}

interface CallOff {
  readonly task_code: string;
  readonly skip: Skip;
  readonly traceparent: string;
}

const dispatchJob: JobKind<Batch<Order>> = { name: 'dispatch' };
const dispatchAloneJob: JobKind<Batch<Order>, Record<string, Skip>> = { name: 'dispatch-unless-overlapping' };
const callOffJob: JobKind<Batch<CallOff>> = { name: 'call-off' };

export async function oweRuns(unit: UnitCore, slots: readonly TracedSlot[]): Promise<void> {
  const goesAlone = ({ schedule, cause, skip }: TracedSlot): boolean =>
    schedule.overlap === 'skip' && cause === 'clock' && !skip;
  await addBatch(unit, dispatchJob, slots.filter((slot) => !goesAlone(slot)).flatMap(ordersOf));
  await addBatch(unit, dispatchAloneJob, slots.filter(goesAlone).flatMap(ordersOf));
}

/** Cancels runs. One that has failed or was skipped keeps that outcome, and leaves its owner's inbox. */
export function callOffRuns(unit: UnitCore, runs: readonly CallOff[]): Promise<void> {
  return addBatch(unit, callOffJob, runs);
}

export function handOverRuns(service: Scheduler): void {
  const tellLedger = ledgerClient(service);

  runJobs(service, dispatchJob, {
    concurrency: 2,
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

  runJobs(service, callOffJob, {
    concurrency: 2,
    work: ({ payload }) => Promise.all(payload.items.map((run) => end(tellLedger, 'cancel', run))).then(() => DONE),
  });
}

function ordersOf({ schedule, name, channels, dueAt, notAfter, skip, traceparent }: TracedSlot): Order[] {
  const times = { due_at: dueAt.toISOString(), not_after: notAfter.toISOString() };
  return channels.map((channel) => ({
    run: { schedule: schedule.id, schedule_version: schedule.version, slot: name, channel, ...times },
    owner: schedule.owner,
    skip,
    traceparent,
  }));
}

/** A skipped run starts as a draft, which no service acts on: nothing is written or sent for it, whatever fails. */
async function place(tellLedger: TellLedger, { run, owner, skip, traceparent }: Order): Promise<void> {
  const task_code = runCode(run);
  const title = `${run.schedule} → ${run.channel}`;
  await tellLedger({ type: 'dispatch', task_code, title, actor: owner, run, draft: skip && true, traceparent });
  if (!skip) return;
  await end(tellLedger, 'block', { task_code, skip, traceparent });
  // Nobody has to look at a skip that was chosen.
  if (skip.kind === 'planned') await end(tellLedger, 'cancel', { task_code, skip, traceparent });
}

async function end(tellLedger: TellLedger, action: 'block' | 'cancel', { skip, ...run }: CallOff): Promise<void> {
  const { kind, reason_code, reason } = skip;
  const receipt_id = `${action}:${reason_code}`;
  await tellLedger({ type: 'receipt', ...run, receipt_id, action, reason, facts: { reason_code, skip: kind } });
}
