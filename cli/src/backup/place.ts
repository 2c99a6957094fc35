import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { SetupError } from '@countersign/database/errors';
import { KEY_FILE } from './archive.ts';
import { defaultDataDir } from '../stack/folders.ts';

export interface PlaceFlags {
  readonly dataDir?: string;
  readonly ownServers?: boolean;
}

/** A flag, and never DATABASE_URL alone, picks one's own servers: that variable is often another program's. */
export function placeOptions(command: Command): Command {
  return command
    .option('--data-dir <dir>', 'the data folder (default: that of `up`; with --own-servers, none)')
    .option('--own-servers', 'use DATABASE_URL and NATS_URL, as `serve` does');
}

/** Where the keys and broker logins are files, if anywhere. */
export function folderOf({ dataDir, ownServers }: PlaceFlags): string | undefined {
  if (dataDir !== undefined) return resolve(dataDir);
  return ownServers ? undefined : defaultDataDir();
}

export function textIn(folder: string | undefined, name: string): string | undefined {
  return folder && existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : undefined;
}

/** The secret keys, in the order in which a service looks for them. After `adoptSettings`. */
export function secretKeysOf(folder: string | undefined): string {
  const { COUNTERSIGN_SECRET_KEY: given, COUNTERSIGN_SECRET_KEY_FILE: file } = process.env;
  const kept = textIn(folder, KEY_FILE) ?? (file && readFileSync(file, 'utf8'));
  const keys = [given, kept].flatMap((list) => list?.split(/[\s,]+/) ?? []).filter(Boolean);
  if (keys.length > 0) return [...new Set(keys)].join(',');
  throw new SetupError('Set COUNTERSIGN_SECRET_KEY or COUNTERSIGN_SECRET_KEY_FILE, as the services have it.');
}
