import type { Generated } from 'kysely';
import type { ChannelCheck, ReadyContent } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export interface HealthRow {
  channel: string;
  latest: ChannelCheck;
  next_check_at: Date;
  /** A send has failed since the latest check. */
  suspected: boolean;
  broken_since: Date | null;
  /** Outlasts `broken_since` until the ticket has been wound up. */
  repair_ticket: string | null;
  /** When there was last reason to think that a send which had failed would now work. */
  cleared_at: Date | null;
}

/** A run that was blocked by its channel, and goes on by itself if that changes in time. */
export interface HeldRun {
  task_code: string;
  /** Of the event that blocked it. */
  seq: number;
  channel: string;
  /** Null when a pause held it; otherwise when its attempt began. */
  failed_at: Date | null;
  due_at: Date;
  not_after: Date;
  traceparent: string;
}

export interface Tables {
  /** Every event of a run that has been taken up for sending. A repeat of one starts nothing. */
  delivery: {
    task_code: string;
    seq: number;
    /** For "send again". Null once it is past retention. */
    content: Pick<ReadyContent, 'post' | 'content_sha256'> | null;
    created_at: Generated<Date>;
  };
  held_run: HeldRun;
  /** A person has asked for this blocked run to go out, although it may be late. */
  reprieve: { task_code: string; not_after: Date };
  channel_health: HealthRow;
  channel_check: { id: Generated<number>; channel: string; result: ChannelCheck };
}

export type Dispatcher = Service<Tables>;

export const migrations: Migrations = {
  '0001_deliveries': `
    create table delivery (
      task_code text collate "C" not null,
      seq integer not null,
      content json,
      created_at timestamptz not null default now(),
      primary key (task_code, seq)
    );
    create index delivery_kept on delivery (created_at) where content is not null;

    create table held_run (
      task_code text collate "C" primary key,
      seq integer not null,
      channel text collate "C" not null,
      failed_at timestamptz,
      due_at timestamptz not null,
      not_after timestamptz not null,
      traceparent text not null
    );

    create table reprieve (task_code text collate "C" primary key, not_after timestamptz not null);`,

  '0002_health': `
    create table channel_health (
      channel text collate "C" primary key,
      latest jsonb not null,
      next_check_at timestamptz not null,
      suspected boolean not null,
      broken_since timestamptz,
      repair_ticket text,
      cleared_at timestamptz
    );

    create table channel_check (
      id bigint generated always as identity,
      channel text collate "C" not null,
      result jsonb not null,
      primary key (channel, id)
    );`,
};
