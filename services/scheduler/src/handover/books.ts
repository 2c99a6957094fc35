import { noteOwed, noteTerms, owedBySlot, type OwedTicket, type ScheduleTerms } from '@countersign/contracts';
import { call, DONE, runJobs, type JobKind, type UnitCore } from '@countersign/messaging';
import type { Scheduler } from '../tables.ts';
import { addBatch, type Batch, type TracedSlot } from './batch.ts';

type Traced<Item> = Item & { traceparent: string };

const termsJob: JobKind<Batch<Traced<ScheduleTerms>>> = { name: 'note-terms' };
const owedJob: JobKind<Batch<Traced<OwedTicket>>> = { name: 'note-owed' };

export function oweTerms(unit: UnitCore, terms: readonly Traced<ScheduleTerms>[]): Promise<void> {
  return addBatch(unit, termsJob, terms);
}

/** The confirmer works out the clock's slots by itself, and has to be told of any others. */
export function oweUnforeseen(unit: UnitCore, slots: readonly TracedSlot[]): Promise<void> {
  // A backfilled slot is long past, but its runs are owed only from now.
  const due_at = new Date().toISOString();
  const owed = slots
    .filter(({ cause }) => cause !== 'clock')
    .flatMap(({ schedule: { id: schedule }, name: slot, channels, traceparent }) =>
      owedBySlot({ schedule, slot, channels }).map((one) => ({
        ...one,
        schedule,
        due_at,
        traceparent,
      })),
    );
  return addBatch(unit, owedJob, owed);
}

export function keepConfirmerInformed(service: Scheduler): void {
  runJobs(service, termsJob, {
    concurrency: 8,
    work: ({ payload }) => call(service, noteTerms, [...payload.items]).then(() => DONE),
  });
  runJobs(service, owedJob, {
    concurrency: 8,
    work: ({ payload }) => call(service, noteOwed, [...payload.items]).then(() => DONE),
  });
}
