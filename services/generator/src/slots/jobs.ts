import type { NoPost } from '@countersign/contracts';
import type { JobKind } from '@countersign/messaging';
import type { Dispatch, SlotId } from '../tables.ts';

interface ForSlot extends SlotId {
  readonly traceparent: string;
}

/** `returned` is the reviewer's reason, when the slot's latest revision is to be written again. */
export const writeJob: JobKind<ForSlot & { turn: number; returned?: string }, { tries: number }> = { name: 'write' };

/** Keyed by the code of its ticket. */
export const reviewJob: JobKind<ForSlot & { revision: number; reviewer: string }, { opened: boolean }> = {
  name: 'review',
};

export const blockJob: JobKind<Dispatch & { why: NoPost }> = { name: 'block' };

export const aheadJob: JobKind<{ id: string; version: number; traceparent: string }, { after: string }> = {
  name: 'write_ahead',
};
