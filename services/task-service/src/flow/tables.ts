import type { Migrations } from '@countersign/database';

// A ticket enters these indexes on `task` only if it uses a pool, a lease, a deadline or a dependency.
export const flowMigrations: Migrations = {
  '0003_ticket_flow': `
    create index task_pool on task (pool, (-priority), id) where status = 'dispatched' and executor is null;
    create index task_lease on task (lease_expires_at) where lease_expires_at is not null;
    create index task_late on task (late_at) where late_at is not null;
    create index task_remind on task (remind_at) where remind_at is not null;
    create index task_dependent on task (id)
      where blocked_by <> '[]' and status not in ('accepted', 'closed', 'cancelled');

    create table claim (
      actor text collate "C" not null,
      key text collate "C" not null,
      task_code text not null,
      seq integer not null,
      primary key (actor, key)
    );

    create table notice (
      id bigint generated always as identity primary key,
      due_at timestamptz not null,
      created_at timestamptz not null,
      seq integer not null,
      task_code text collate "C" not null,
      kind text not null,
      cause text not null,
      recipient text collate "C" not null,
      title text not null,
      status text not null,
      owner_id text,
      unique (task_code, cause, due_at, kind, recipient)
    );
    create index notice_recipient on notice (recipient, id);

    create table policy (
      one boolean primary key default true check (one),
      settings jsonb not null
    );`,
};
