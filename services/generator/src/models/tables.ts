import type { Model, ModelUsage } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';

export interface ModelRow {
  id: string;
  version: number;
  use: 'chat' | 'embedding';
  base_url: string;
  /** True unless an admin entered `base_url`. */
  public_only: boolean;
  model: string;
  sealed_key: string | null;
  limit_field: Model['limit_field'];
  dimensions: number | null;
  daily_tokens_max: number | null;
  updated_at: Date;
}

export interface ModelTables {
  model: ModelRow;
  model_usage: ModelUsage;
}

export const modelMigrations: Migrations = {
  '0100_models': `
    create table model (
      id text primary key,
      version int not null,
      use text not null,
      base_url text not null,
      public_only boolean not null,
      model text not null,
      sealed_key text,
      limit_field text not null,
      dimensions int,
      daily_tokens_max bigint,
      updated_at timestamptz not null,
      unique (id, model, dimensions)
    );
    create table model_usage (
      day text not null,
      model text not null,
      schedule text not null,
      calls int not null,
      input_tokens bigint not null,
      output_tokens bigint not null,
      primary key (day, model, schedule)
    )`,
};
