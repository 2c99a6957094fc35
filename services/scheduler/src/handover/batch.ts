import { randomUUID } from 'node:crypto';
import { addJobs, type JobKind, type UnitCore } from '@countersign/messaging';
import type { Slot } from '../slots.ts';

const ITEMS_PER_JOB = 1000;

export type TracedSlot = Slot & { readonly traceparent: string };

/** What one transaction owes another service. It is sent by request until answered, so a broker cannot lose it. */
export interface Batch<Item> {
  readonly traceparent: string;
  readonly items: readonly Item[];
}

export function addBatch<Item extends { traceparent: string }>(
  unit: UnitCore,
  kind: JobKind<Batch<Item>, unknown>,
  all: readonly Item[],
): Promise<void> {
  const jobs = all.flatMap(({ traceparent }, index) =>
    index % ITEMS_PER_JOB === 0
      ? [{ key: randomUUID(), payload: { traceparent, items: all.slice(index, index + ITEMS_PER_JOB) } }]
      : [],
  );
  return addJobs(unit, kind, jobs);
}
