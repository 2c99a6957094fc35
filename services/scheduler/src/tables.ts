import type { FiredSlot, ScheduleVersion } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';
import type { Skip } from './slots.ts';

export interface ScheduleRow {
  id: string;
  version: number;
  /** Null once deleted. The row stays, so that a schedule made again under this id goes on counting versions. */
  settings: ScheduleVersion | null;
  /** The first slot that has not been fired. */
  next_due_at: Date | null;
  updated_at: Date;
}

export type LiveSchedule = ScheduleRow & { settings: ScheduleVersion };

export interface SlotRow {
  schedule: string;
  slot: string;
  version: number;
  cause: FiredSlot['cause'];
  /** Empty for a recurring ticket. */
  channels: readonly string[];
  due_at: Date;
  /** Set if it was skipped as it was fired. What became of any other slot is in the ledger. */
  skip: Skip['kind'] | null;
  trace_id: string;
}

export interface Tables {
  schedule: ScheduleRow;
  schedule_version: { id: string; version: number; settings: ScheduleVersion; created_at: Date };
  slot: SlotRow;
  planned_skip: { schedule: string; due_at: Date; reason: string };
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
      cause text not null,
      channels jsonb not null,
      due_at timestamptz not null,
      skip text,
      trace_id text not null,
      primary key (schedule, slot)
    );
    create index slot_due on slot (schedule, due_at);`,

  '0002_planned_skips': `
    create table planned_skip (
      schedule text collate "C" not null,
      due_at timestamptz not null,
      reason text not null,
      primary key (schedule, due_at)
    );`,
};
