import type { Migrations } from '@countersign/database';

export interface ModelRow {
  id: string;
  version: number;
  use: 'chat' | 'embedding';
  base_url: string;
  model: string;
  sealed_key: string | null;
  dimensions: number | null;
  updated_at: Date;
}

export interface ModelTables {
  model: ModelRow;
}

export const modelMigrations: Migrations = {
  '0100_models': `
    create table model (
      id text primary key,
      version int not null,
      use text not null,
      base_url text not null,
      model text not null,
      sealed_key text,
      dimensions int,
      updated_at timestamptz not null,
      unique (id, model, dimensions)
    )`,
};
