import type { AlertTables } from '@countersign/alerts';
import type { Migrations } from '@countersign/database';

export interface WatchTables extends AlertTables {
  /** The endings that have been taken up. A repeat of one raises nothing. */
  setback: { task_code: string; seq: number };
  /** For each cause of a firing alert, the latest lost post of each schedule that has not recovered. */
  open_setback: { cause: string; schedule: string; channel: string; task_code: string; due_at: Date };
  /** How far the ledger has been searched for setbacks whose messages were lost. */
  setback_sweep: { only_row: boolean; swept_at: Date };
  /** The latest notice of each cause. An older one changes nothing. */
  alert_notice: { cause: string; at: Date };
}

export const watchMigrations: Migrations = {
  '0003_alerts': `
    create table setback (like confirmation including all);

    create table open_setback (
      cause text not null,
      schedule text not null,
      channel text not null,
      task_code text not null,
      due_at timestamptz not null,
      primary key (schedule, channel, cause)
    );

    create table setback_sweep (
      only_row boolean primary key default true check (only_row),
      swept_at timestamptz not null
    );
    insert into setback_sweep values (true, now());

    create table alert_notice (
      cause text primary key,
      at timestamptz not null
    );`,
};
