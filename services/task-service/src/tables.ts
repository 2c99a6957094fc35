import type { Generated } from 'kysely';
import type { Caller, CommandRefusalCode, TicketAction, TicketEvent, TicketFields } from '@countersign/contracts';
import type { Comment, Notice, Scope, TicketPolicy } from '@countersign/contracts';
import type { TicketKind, TicketStatus } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import { evidenceMigrations } from './evidence/tables.ts';
import { flowMigrations } from './flow/tables.ts';
import type { Service } from '@countersign/messaging';

export interface TaskRow extends Omit<TicketFields, 'due_at'> {
  id: number;
  task_code: string;
  kind: TicketKind;
  status: TicketStatus;
  owner_id: string | null;
  next_seq: number;
  /** Grows with every write about the ticket, a refusal too. A cached head is good while it matches. */
  version: number;
  due_at: Date | null;
  lease_expires_at: Date | null;
  /** When it is next owed a reminder or an escalation. */
  remind_at: Date | null;
  /** When it is late: at its due time or its state's deadline, whichever is first. */
  late_at: Date | null;
  traceparent: string;
  created_at: Date;
  updated_at: Date;
}

export interface EventRow extends Omit<TicketEvent, 'task_code' | 'trace_id' | 'created_at'> {
  task_id: number;
  /** On the first event only, so that a ticket whose row was removed can still be named. */
  opens_code: string | null;
  fingerprint: string | null;
  created_at: Date;
}

export interface RefusalRow {
  task_id: number;
  actor: string;
  receipt_id: string;
  via: string | null;
  action: TicketAction;
  fingerprint: string;
  code: CommandRefusalCode;
  message: string;
  created_at: Date;
}

export interface TokenRow {
  id: Generated<string>;
  sha256: string;
  actor_id: string;
  name: string | null;
  scopes: Scope[] | null;
  from_environment: Generated<boolean>;
  expires_at: Date | null;
  revoked_at: Date | null;
  created_at: Generated<Date>;
}

export interface Tables {
  actor: Omit<Caller, 'token_id' | 'scopes'> & { disabled: Generated<boolean>; created_at: Generated<Date> };
  token: TokenRow;
  task: TaskRow;
  task_event: EventRow;
  refusal: RefusalRow & { id: Generated<number> };
  comment: Omit<Comment, 'created_at'> & { id: Generated<number>; task_id: number; created_at: Generated<Date> };
  claim: { actor: string; key: string; task_code: string; seq: number };
  notice: Omit<Notice, 'id' | 'due_at' | 'created_at'> & { id: Generated<number>; due_at: Date; created_at: Date };
  policy: { one: Generated<boolean>; settings: TicketPolicy };
  file: { sha256: string; upload_id: string; bytes: number; uploaded_by: string; created_at: Generated<Date> };
  file_part: { upload_id: string; part: number; data: Buffer; created_at: Generated<Date> };
}

export type TaskService = Service<Tables>;

export const migrations: Migrations = {
  '0001_actors': `
    create table actor (
      id text collate "C" primary key,
      kind text not null,
      roles text[] not null,
      pools text[] not null,
      speaks_for text[] not null,
      default_acceptor text collate "C" references actor,
      disabled boolean not null default false,
      created_at timestamptz not null default now()
    );

    create table token (
      sha256 text collate "C" primary key,
      actor_id text collate "C" not null references actor,
      id uuid not null unique default gen_random_uuid(),
      name text,
      scopes text[],
      from_environment boolean not null default false,
      expires_at timestamptz,
      revoked_at timestamptz,
      created_at timestamptz not null default now()
    );
    create index token_actor on token (actor_id);`,

  '0002_tickets': `
    create table task (
      id bigserial primary key,
      created_at timestamptz not null,
      updated_at timestamptz not null,
      due_at timestamptz,
      lease_expires_at timestamptz,
      remind_at timestamptz,
      late_at timestamptz,
      priority integer not null default 0,
      max_rounds integer,
      next_seq integer not null,
      version integer not null,
      task_code text collate "C" not null unique,
      kind text not null,
      status text collate "C" not null,
      owner_id text collate "C",
      title text not null,
      description text,
      criteria jsonb,
      labels jsonb not null,
      blocked_by jsonb not null default '[]',
      deadlines jsonb,
      requester text collate "C" not null,
      steward text collate "C" not null,
      executor text collate "C",
      pool text collate "C",
      acceptor text collate "C" not null,
      run jsonb,
      traceparent text not null
    ) with (fillfactor = 80);
    create index task_inbox on task (owner_id, (-priority), id) where owner_id is not null;
    create index task_status on task (status, id);
    create index task_moved on task using brin (updated_at);
    create index task_labels on task using gin (labels jsonb_path_ops) where labels <> '[]';
    create index task_run_due on task (due_at, id) where kind = 'run';
    create index task_run_schedule on task ((run ->> 'schedule'), due_at, id) where kind = 'run';

    create table task_event (
      task_id bigint not null,
      created_at timestamptz not null,
      seq integer not null,
      lease_s integer,
      opens_code text,
      action text not null,
      from_status text,
      to_status text not null,
      actor text not null,
      via text,
      receipt_id text,
      fingerprint text,
      reason text,
      evidence_ref text,
      evidence jsonb,
      changes jsonb,
      facts jsonb,
      hash text not null,
      primary key (task_id, seq)
    );

    create table refusal (
      id bigint generated always as identity unique,
      task_id bigint not null references task,
      actor text collate "C" not null,
      receipt_id text collate "C" not null,
      via text,
      action text not null,
      fingerprint text not null,
      code text not null,
      message text not null,
      created_at timestamptz not null,
      primary key (task_id, actor, receipt_id)
    );`,

  // The checks run once per statement. Their plans are cached from a time when the tables may have been empty, so
  // sequential scans are ruled out.
  '0003_invariants': `
    create function refuse_change() returns trigger language plpgsql as $$
    begin
      raise exception '% on % is refused: the ledger is append-only', tg_op, tg_table_name using errcode = '23000';
    end $$;
    create trigger append_only before update or delete or truncate on task_event
      for each statement execute function refuse_change();
    create trigger append_only before update or delete or truncate on refusal
      for each statement execute function refuse_change();
    create trigger append_only before delete or truncate on task for each statement execute function refuse_change();

    create function check_new_events() returns trigger language plpgsql
    set search_path from current set enable_seqscan = off as $$
    begin
      if exists (select from added where (seq between 1 and (select next_seq - 1 from task where id = task_id)) is not true) then
        raise exception 'an event must take its seq from its task''s next_seq' using errcode = '23000';
      end if;
      return null;
    end $$;
    create trigger takes_next_seq after insert on task_event referencing new table as added
      for each statement execute function check_new_events();

    create function check_tasks() returns trigger language plpgsql
    set search_path from current set enable_seqscan = off set enable_bitmapscan = off as $$
    declare code text;
    begin
      select task_code into code from changed task, lateral (
        select count(*) as events, max(seq) as last_seq, bool_or(seq = task.next_seq - 1 and to_status = task.status) as agrees
        from task_event where task_id = task.id) history
      where (events = next_seq - 1 and last_seq = events and agrees) is not true limit 1;
      if found then
        raise exception 'task % must have events 1 to next_seq - 1, and the status of the last', code using errcode = '23000';
      end if;
      return null;
    end $$;
    create trigger starts_with_events after insert on task referencing new table as changed
      for each statement execute function check_tasks();
    create trigger follows_events after update on task referencing new table as changed
      for each statement execute function check_tasks();`,

  ...flowMigrations,
  ...evidenceMigrations,
};
