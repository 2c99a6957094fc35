import type { Generated, Selectable } from 'kysely';
import type { Alert, AlertDelivery, AlertKind, AlertRouteSettings, AlertRules } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';

/** The confirmer's, and the dispatcher's too while the confirmer is silent. */
export const ALERTS_SCHEMA = 'alerts';

type Told = 'kind' | 'summary' | 'channel' | 'schedule' | 'reason_code' | 'task_code' | 'trace_id' | 'count';

export interface AlertTables {
  'alerts.alert': Pick<Alert, Told | 'acknowledged_by'> & {
    id: Generated<number>;
    /** Alerts with one cause are one alert while it fires. */
    cause: string;
    /** Every schedule that has had this cause; `schedule` is the latest. */
    schedules: string[];
    fired_at: Date;
    raised_at: Date;
    acknowledged_at: Date | null;
    resolved_at: Date | null;
  };
  'alerts.route': {
    id: string;
    settings: AlertRouteSettings;
    created_at: Generated<Date>;
    updated_at: Date;
    /** No message goes before this: it ends a claim, a pause between messages, or a back-off. */
    free_at: Generated<Date>;
    /** Messages in a row that the route's own channel did not take. */
    failures: Generated<number>;
    last_error: string | null;
    last_delivered_at: Date | null;
    digest_at: Date | null;
  };
  /** The latest message about an alert on a route. `told_at` is that of the latest which arrived. */
  'alerts.delivery': Omit<AlertDelivery, 'at'> & { alert_id: number; at: Date; told_at: Date | null };
  'alerts.silence': {
    id: Generated<number>;
    alert_id: number | null;
    cause: string | null;
    kind: AlertKind | null;
    channel: string | null;
    schedule: string | null;
    reason: string;
    created_by: string;
    created_at: Generated<Date>;
    until: Date;
  };
  'alerts.rules': { only_row: Generated<boolean>; settings: AlertRules };
}

export type AlertRow = Selectable<AlertTables['alerts.alert']>;
export type RouteRow = Selectable<AlertTables['alerts.route']>;

export const alertMigrations: Migrations = {
  '0001_alerts': `
    create table alert (
      id bigint generated always as identity primary key,
      cause text not null,
      kind text not null,
      summary text not null,
      channel text,
      schedule text,
      schedules text[] not null,
      reason_code text,
      task_code text,
      trace_id text,
      count integer not null,
      fired_at timestamptz not null default now(),
      raised_at timestamptz not null default now(),
      acknowledged_by text,
      acknowledged_at timestamptz,
      resolved_at timestamptz
    );
    create unique index alert_firing on alert (cause) where resolved_at is null;
    create index alert_resolved on alert (resolved_at);

    create table route (
      id text collate "C" primary key,
      settings jsonb not null,
      created_at timestamptz not null default now(),
      updated_at timestamptz not null,
      free_at timestamptz not null default now(),
      failures integer not null default 0,
      last_error text,
      last_delivered_at timestamptz,
      digest_at timestamptz
    );

    create table delivery (
      alert_id bigint not null references alert on delete cascade,
      route text collate "C" not null references route on delete cascade,
      about text not null,
      state text not null,
      channel text,
      error text,
      at timestamptz not null,
      told_at timestamptz,
      primary key (alert_id, route)
    );

    create table silence (
      id bigint generated always as identity primary key,
      alert_id bigint,
      cause text,
      kind text,
      channel text,
      schedule text,
      reason text not null,
      created_by text not null,
      created_at timestamptz not null default now(),
      until timestamptz not null
    );

    create table rules (
      only_row boolean primary key default true check (only_row),
      settings jsonb not null
    );`,
};
