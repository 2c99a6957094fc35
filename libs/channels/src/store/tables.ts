import type { ChannelKind, ConfirmPolicy, Pause } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { Pace } from './pace.ts';

export const CHANNELS_SCHEMA = 'channels';

export interface ChannelTables {
  /** A deleted channel keeps its row and versions, because posts that it sent may still await proof. */
  channel: {
    id: string;
    version: number;
    enabled: boolean;
    deleted: boolean;
    owner: string;
    paused: Pause | null;
    updated_at: Date;
  };
  channel_version: {
    id: string;
    version: number;
    kind: ChannelKind;
    sealed_config: string;
    confirm: ConfirmPolicy;
    public_only: boolean;
  };
  channel_state: { channel: string; name: string; sealed_value: string; expires_at: Date };
  /** One row: what holds for every channel. */
  sending: { all_paused: Pause | null; restored_at: Date | null };
  /** The latest calls that count against a platform's limits. `lane` is what the calls are for, and what they are counted by. */
  pace: { lane: string; pace: Pace | null };
}

export const channelMigrations: Migrations = {
  '0001_channels': `
    create table channel (
      id text collate "C" primary key,
      version integer not null,
      enabled boolean not null,
      deleted boolean not null,
      owner text not null,
      paused jsonb,
      updated_at timestamptz not null
    );

    create table channel_version (
      id text collate "C" not null references channel,
      version integer not null,
      kind text not null,
      sealed_config text not null,
      confirm jsonb not null,
      public_only boolean not null,
      created_at timestamptz not null default now(),
      primary key (id, version)
    );

    create table channel_state (
      channel text collate "C" not null,
      name text collate "C" not null,
      sealed_value text not null,
      expires_at timestamptz not null,
      primary key (channel, name)
    );`,

  '0002_pausing_and_pacing': `
    create table sending (
      only_row boolean primary key default true check (only_row),
      all_paused jsonb,
      restored_at timestamptz
    );
    insert into sending default values;

    create table pace (lane text collate "C" primary key, pace jsonb) with (fillfactor = 50);`,
};
