import { sql, type QueryExecutorProvider } from 'kysely';
import type { EventFilter, Subscription } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { JobKind } from '@countersign/messaging';

export const webhookMigrations: Migrations = {
  '0040_webhooks': `
    create table subscription (
      id text collate "C" primary key,
      version bigserial not null,
      shown_url text not null,
      sealed_target text not null,
      filter jsonb not null,
      enabled boolean not null,
      position bigint not null,
      ahead jsonb not null default '[]',
      failure jsonb,
      delivered_at timestamptz
    );`,
};

export interface Target {
  readonly url: string;
  readonly secret: string;
}

export interface SubscriptionRow {
  readonly id: string;
  /** Changes with every save and is never used twice, so a worker with older settings cannot move the position. */
  readonly version: number;
  readonly shown_url: string;
  readonly sealed_target: string;
  readonly filter: EventFilter;
  readonly enabled: boolean;
  readonly position: number;
  /** The cursors of events past `position` that have been dealt with. */
  readonly ahead: string[];
  readonly failure: Subscription['failure'];
  readonly delivered_at: Date | null;
}

/** One for each enabled subscription, under its id. It follows the feed until the subscription ends. */
export const followJob: JobKind<{ traceparent: string }> = { name: 'subscription' };

export const alertCause = (id: string): string => `feed_broken:subscription:${id}`;

export async function findSubscription(db: QueryExecutorProvider, id: string): Promise<SubscriptionRow | undefined> {
  return (await sql<SubscriptionRow>`select * from subscription where id = ${id}`.execute(db)).rows[0];
}
