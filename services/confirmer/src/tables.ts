import type { ScheduleTerms } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';
import { watchMigrations, type WatchTables } from './alerts/tables.ts';

export interface TermsRow extends Pick<ScheduleTerms, 'id' | 'version' | 'timing' | 'channels'> {
  valid_from: Date;
  /** The first slot that has not been looked for in the ledger. */
  next_due_at: Date | null;
}

export interface Tables extends WatchTables {
  /** The submissions that have been taken up. A repeat of one starts nothing. */
  confirmation: { task_code: string; seq: number };
  terms: TermsRow;
  /** Runs that were due and have not been seen in the ledger. `version` is null for a trigger or backfill, `channel` for a recurring ticket. */
  absent_run: { task_code: string; schedule: string; version: number | null; channel: string | null; due_at: Date };
}

export type Confirmer = Service<Tables>;

export const migrations: Migrations = {
  '0001_confirmations': `
    create table confirmation (
      task_code text collate "C" not null,
      seq integer not null,
      primary key (task_code, seq)
    );`,

  // What a platform has pushed about one post, and the job that waits for it. Either may come first.
  '0001_platform_callbacks': `
    create table callback (
      channel text collate "C" not null,
      platform_id text collate "C" not null,
      job_key text,
      events jsonb not null default '[]',
      created_at timestamptz not null default now(),
      primary key (channel, platform_id)
    );
    create index callback_age on callback (created_at);`,

  '0002_books': `
    create table terms (
      id text collate "C" not null,
      version integer not null,
      valid_from timestamptz not null,
      timing jsonb,
      channels jsonb not null,
      next_due_at timestamptz,
      primary key (id, version)
    );
    create index terms_due on terms (next_due_at) where next_due_at is not null;

    create table absent_run (
      task_code text collate "C" primary key,
      schedule text collate "C" not null,
      version integer,
      channel text,
      due_at timestamptz not null
    );
    create index absent_run_schedule on absent_run (schedule);`,

  ...watchMigrations,
};
