import type { Migrations } from '@countersign/database';

/** Every service has these in its own schema. */
export const messagingMigrations: Migrations = {
  '0001_primitives': `
    create table outbox (
      id bigint generated always as identity,
      subject text not null,
      body text not null,
      created_at timestamptz not null default now(),
      primary key (subject, id)
    ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
    -- Rows live for milliseconds, so only the fastest compression repays its time.
    alter table outbox alter body set compression lz4;

    create table lease (
      name text primary key,
      epoch bigint not null,
      expires_at timestamptz not null
    );

    create table job (
      kind text not null,
      key text collate "C" not null,
      lane text collate "C" not null,
      run_at timestamptz not null,
      epoch integer not null default 0,
      failures integer not null default 0,
      payload json not null,
      progress jsonb,
      primary key (key, kind)
    ) with (fillfactor = 70, toast_tuple_target = 8160, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
    create index job_due on job (kind, lane, run_at);

    create table dead_letter (
      id bigint generated always as identity primary key,
      origin text not null,
      body bytea not null,
      cause text not null,
      trace_id text,
      fingerprint text not null unique,
      created_at timestamptz not null default now()
    );`,
};
