import type { Migrations } from '@countersign/database';
import type { Service } from '@countersign/messaging';

export interface Tables {
  /** Every event of a run that has been taken up for sending. A repeat of one starts nothing. */
  delivery: { task_code: string; seq: number };
}

export type Dispatcher = Service<Tables>;

export const migrations: Migrations = {
  '0001_deliveries': `
    create table delivery (
      task_code text collate "C" not null,
      seq integer not null,
      primary key (task_code, seq)
    )`,
};
