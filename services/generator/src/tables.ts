import type { Generated } from 'kysely';
import type { NoPost, Revision, RunEvent, SlotState } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export type SlotId = Pick<Revision, 'schedule' | 'slot'>;
export type Content = Pick<Revision, 'texts' | 'skipped'>;
export type NewRevision = Omit<Revision, 'created_at' | keyof Content> & { content: Content };
export type RevisionRow = NewRevision & { created_at: Date };

/** A dispatch of a run, which the generator owes content or a reason. */
export type Dispatch = Pick<RunEvent, 'task_code' | 'seq' | 'run' | 'traceparent'>;

/** A slot that waits for a model or a person. One that needs neither has only its revision. */
export interface Slot extends SlotId {
  /** Rises with each change of state, which fences the jobs of the states before. */
  turn: number;
  state: SlotState;
  schedule_version: number;
  /** A hash of all in the schedule that its content depends on. */
  terms: string;
  due_at: Date;
  not_after: Date;
  traceparent: string;
  /** Its latest; 0 before the first. */
  revision: number;
  /** Whose approval it waits for, while its review ticket is submitted. */
  reviewer: string | null;
  no_post: NoPost | null;
  /** The latest dispatch of each run, by channel. */
  runs: Record<string, Dispatch>;
}

export interface Tables {
  revision: NewRevision & { created_at: Generated<Date> };
  slot: Slot;
}

export type Generator = Service<Tables>;

export const contentMigrations: Migrations = {
  '0001_revisions': `
    create table revision (
      schedule text collate "C" not null,
      slot text collate "C" not null,
      revision integer not null,
      schedule_version integer not null,
      content jsonb not null,
      content_sha256 text not null,
      editor text,
      review text collate "C",
      created_at timestamptz not null default now(),
      primary key (schedule, slot, revision)
    );
    create unique index on revision (review) where review is not null`,
  '0002_slots': `
    create table slot (
      schedule text collate "C" not null,
      slot text collate "C" not null,
      turn integer not null,
      state text not null,
      schedule_version integer not null,
      terms text not null,
      due_at timestamptz not null,
      not_after timestamptz not null,
      traceparent text not null,
      revision integer not null,
      reviewer text,
      no_post jsonb,
      runs jsonb not null,
      primary key (schedule, slot)
    );
    create index on slot (schedule, due_at);
    create index on slot (schedule, due_at) where state = 'writing';
    create index on slot (due_at, schedule, slot) where reviewer is not null`,
};
