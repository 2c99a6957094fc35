import type { ScheduleVersion } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export interface ScheduleRow {
  id: string;
  version: number;
  /** Null once deleted. The row stays, so that a schedule made again under this id goes on counting versions. */
  settings: ScheduleVersion | null;
  next_due_at: Date | null;
  updated_at: Date;
}

export interface Tables {
  schedule: ScheduleRow;
  schedule_version: { id: string; version: number; settings: ScheduleVersion; created_at: Date };
  slot: { schedule: string; slot: string; version: number; due_at: Date; trace_id: string };
}

export type Scheduler = Service<Tables>;

export const migrations: Migrations = {
  '0001_schedules': `
    create table schedule (
      id text collate "C" primary key,
      version integer not null,
      settings jsonb,
      next_due_at timestamptz,
      updated_at timestamptz not null
    );
    create index schedule_due on schedule (next_due_at) where next_due_at is not null;

    create table schedule_version (
      id text collate "C" not null,
      version integer not null,
      settings jsonb not null,
      created_at timestamptz not null,
      primary key (id, version)
    );

    create table slot (
      schedule text collate "C" not null,
      slot text collate "C" not null,
      version integer not null,
      due_at timestamptz not null,
      trace_id text not null,
      primary key (schedule, slot)
    );`,
};
