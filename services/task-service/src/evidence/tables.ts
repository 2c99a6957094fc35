import type { Migrations } from '@countersign/database';

export const evidenceMigrations: Migrations = {
  '0003_ticket_evidence': `
    create table comment (
      id bigint generated always as identity,
      task_id bigint not null references task,
      created_at timestamptz not null default now(),
      actor text collate "C" not null,
      comment_id text collate "C" not null,
      text text not null,
      primary key (task_id, id),
      unique (task_id, actor, comment_id)
    );

    create table file (
      sha256 text collate "C" primary key,
      upload_id uuid not null unique,
      bytes integer not null,
      uploaded_by text not null,
      created_at timestamptz not null default now()
    );

    create table file_part (
      upload_id uuid not null,
      part integer not null,
      created_at timestamptz not null default now(),
      data bytea not null,
      primary key (upload_id, part)
    );
    -- Most evidence is compressed already.
    alter table file_part alter data set storage external;

    create trigger append_only before update or delete or truncate on comment
      for each statement execute function refuse_change();
    create trigger append_only before update or delete or truncate on file
      for each statement execute function refuse_change();
    create trigger append_only before update or truncate on file_part
      for each statement execute function refuse_change();

    create function is_stored(upload uuid) returns boolean language sql set search_path from current
      as 'select exists (select from file where upload_id = upload)';
    create trigger keeps_stored before delete on file_part
      for each row when (is_stored(old.upload_id)) execute function refuse_change();`,
};
