import type { Generated } from 'kysely';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export interface Revision {
  schedule: string;
  slot: string;
  revision: number;
  schedule_version: number;
  title: string;
  text: string;
  content_sha256: string;
}

export interface Tables {
  revision: Revision & { created_at: Generated<Date> };
}

export type Generator = Service<Tables>;

export const contentMigrations: Migrations = {
  '0001_revisions': `
    create table revision (
      schedule text collate "C" not null,
      slot text collate "C" not null,
      revision integer not null,
      schedule_version integer not null,
      title text not null,
      text text not null,
      content_sha256 text not null,
      created_at timestamptz not null default now(),
      primary key (schedule, slot, revision)
    )`,
};
