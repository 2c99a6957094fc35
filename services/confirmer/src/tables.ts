import type { Generated } from 'kysely';
import type { Alert, ScheduleTerms } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export interface TermsRow extends Pick<ScheduleTerms, 'id' | 'version' | 'timing' | 'channels'> {
  valid_from: Date;
  /** The first slot that has not been looked for in the ledger. */
  next_due_at: Date | null;
}

export interface AlertRow extends Omit<
  Alert,
  'id' | 'fired_at' | 'resolved_at' | 'state' | 'acknowledged_by' | 'acknowledged_at' | 'silenced_until' | 'deliveries'
> {
  id: Generated<number>;
  /** Alerts with one cause are one alert while it fires. */
  cause: string;
  fired_at: Date;
  resolved_at: Date | null;
}

export interface Tables {
  /** The submissions, and the endings, that have been taken up. A repeat of one starts nothing. */
  confirmation: { task_code: string; seq: number };
  setback: { task_code: string; seq: number };
  terms: TermsRow;
  /** Runs that were due and have not been seen in the ledger. `version` is null for a trigger or backfill, `channel` for a recurring ticket. */
  absent_run: { task_code: string; schedule: string; version: number | null; channel: string | null; due_at: Date };
  alert: AlertRow;
}

export type Confirmer = Service<Tables>;

export const migrations: Migrations = {
  '0001_confirmations': `
    create table confirmation (
      task_code text collate "C" not null,
      seq integer not null,
      primary key (task_code, seq)
    );
    create table setback (like confirmation including all);`,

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

  '0003_alerts': `
    create table alert (
      id bigint generated always as identity primary key,
      cause text not null,
      kind text not null,
      summary text not null,
      channel text,
      schedule text,
      reason_code text,
      task_code text,
      trace_id text,
      count integer not null,
      fired_at timestamptz not null,
      resolved_at timestamptz
    );
    create unique index alert_firing on alert (cause) where resolved_at is null;`,
};
