import type { Generated, Selectable } from 'kysely';
import type { SourcePassage } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';
import type { SegmentBytes } from './segment.ts';

export interface KnowledgeTables {
  knowledge_collection: {
    id: Generated<number>;
    name: string;
    /** Rises with every change that a search could notice. */
    version: Generated<number>;
    documents: Generated<number>;
    passages: Generated<number>;
    embedding_model: string | null;
    embedding_name: string | null;
    embedding_dimensions: number | null;
    embedding_error: string | null;
    updated_at: Generated<Date>;
  };
  knowledge_document: {
    collection: number;
    id: string;
    number: Generated<number>;
    title: string;
    text: string;
    hash: string;
    passages: number;
    updated_at: Date;
  };
  knowledge_passage: {
    id: Generated<number>;
    collection: number;
    document_id: string;
    title: string;
    section: string;
    text: string;
    embedding: Buffer | null;
  };
  /** Each indexes one range of a collection's passage ids. The ranges do not overlap. */
  knowledge_segment: SegmentBytes & {
    id: Generated<number>;
    collection: number;
    first_passage: number;
    last_passage: number;
    size: number;
    removed: Generated<number[]>;
    vectors_version: Generated<number>;
  };
  knowledge_source: SourcePassage;
}

export type Knowledge = Service<KnowledgeTables>;
export type CollectionRow = Selectable<KnowledgeTables['knowledge_collection']>;

export const knowledgeMigrations: Migrations = {
  '0101_knowledge': `
    create table knowledge_collection (
      id int generated always as identity primary key,
      name text not null unique,
      version bigint not null default 0,
      documents int not null default 0,
      passages int not null default 0,
      embedding_model text,
      embedding_name text,
      embedding_dimensions int,
      embedding_error text,
      updated_at timestamptz not null default now(),
      foreign key (embedding_model, embedding_name, embedding_dimensions) references model (id, model, dimensions)
    );
    create table knowledge_document (
      collection int references knowledge_collection on delete cascade,
      id text collate "C",
      number bigint generated always as identity,
      title text not null,
      text text not null,
      hash text not null,
      passages int not null,
      updated_at timestamptz not null,
      primary key (collection, id)
    );
    create index on knowledge_document (collection, number);
    create table knowledge_passage (
      collection int references knowledge_collection on delete cascade,
      id bigint generated always as identity,
      document_id text collate "C" not null,
      title text not null,
      section text not null,
      text text not null,
      embedding bytea,
      primary key (collection, id)
    ) with (toast_tuple_target = 8160);
    create index on knowledge_passage (document_id, collection);
    create index on knowledge_passage (collection, id) where embedding is null;
    create table knowledge_segment (
      id bigint generated always as identity primary key,
      collection int not null references knowledge_collection on delete cascade,
      first_passage bigint not null,
      last_passage bigint not null,
      size int not null,
      removed jsonb not null default '[]',
      vectors_version bigint not null default 0,
      passage_ids bytea not null,
      lengths bytea not null,
      terms bytea not null,
      starts bytea not null,
      postings bytea not null
    );
    create index on knowledge_segment (collection, first_passage);
    -- Hashes and postings hardly compress, and trying costs more than writing them.
    alter table knowledge_segment
      alter terms set storage external, alter starts set storage external, alter postings set storage external;
    create table knowledge_source (
      id text primary key,
      collection text not null,
      document_id text not null,
      title text not null,
      section text not null,
      text text not null
    )`,
};
