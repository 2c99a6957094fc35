import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { SetupError } from '@countersign/database/errors';
import { PAUSE_AFTER_RESTORE } from '@countersign/dispatcher';
import { FEED_AFTER_RESTORE } from '@countersign/task-service';
import { adoptSettings, required, SET_BY_UP } from '../settings/read.ts';
import { findPostgresClient } from '../stack/binaries.ts';
import { writePrivate } from '../stack/files.ts';
import { startServers } from '../stack/servers.ts';
import { program, shellWord } from '../stack/shell.ts';
import { DUMP_FILE, KEY_FILE, openArchive, type Archive } from './archive.ts';
import { dropStaleMessages, servicesOn, withBroker } from './broker.ts';
import { majorVersion, ourSchemas, withDatabase } from './database.ts';
import { load } from './pg-tools.ts';
import { folderOf, placeOptions, secretKeysOf, type PlaceFlags } from './place.ts';

export function define(command: Command): void {
  placeOptions(command)
    .argument('<folder>', 'a folder that `backup` made')
    .addHelpText('after', '\nIt overwrites no ledger.\n\nExamples:\n  countersign restore backups/2027-01-05')
    .action(async (name: string, flags: PlaceFlags) => {
      adoptSettings(flags.ownServers ? [] : SET_BY_UP);
      const [archive, folder] = [await openArchive(resolve(name)), folderOf(flags)];
      if (folder) mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (flags.ownServers || !folder) await restore(archive, required('DATABASE_URL'), required('NATS_URL'), folder);
      else await restoreLocally(archive, folder);
      // Without it, the later steps would go to another stack on this machine, and resume that one's sending.
      const there = flags.ownServers ? '' : ` --data-dir ${shellWord(folder ?? '')}`;
      const start = flags.ownServers
        ? `Start the services${folder ? ', and start the broker again so that it has the logins' : ''}.`
        : `${program()} up${there}`;
      console.log(`Restored the backup of ${archive.created_at}. Sending is paused. Next:

  1. ${start}
  2. ${program()} verify${there}
  3. ${program()} sending resume${there}    # what was due before now is only looked up, never sent`);
    });
}

async function restoreLocally(archive: Archive, dataDir: string): Promise<void> {
  // With the same ports, the addresses that sources and people have still work.
  const stack = archive.text('stack.json');
  if (stack && !existsSync(join(dataDir, 'stack.json')) && !existsSync(join(dataDir, 'postgres'))) {
    writePrivate(join(dataDir, 'stack.json'), stack);
  }
  const servers = await startServers({ dataDir });
  await restore(archive, servers.serviceDatabaseUrl, servers.natsUrl, dataDir).finally(() => servers.stop());
}

/** The database comes last, so a restore that fails at any step can be run again. */
async function restore(archive: Archive, databaseUrl: string, natsUrl: string, folder?: string): Promise<void> {
  const major = await withDatabase(databaseUrl, async (query) => {
    if ((await ourSchemas(query)).length === 0) return majorVersion(query);
    throw new SetupError(
      'This database already holds a ledger, which a restore never overwrites. Restore into a new folder or an empty database.',
    );
  });
  const tools = await findPostgresClient(Math.max(major, archive.dumped_by), console.error);
  if (!folder) requireKeysOf(archive);
  await withBroker(natsUrl, async (nats) => {
    const running = await servicesOn(nats);
    if (running.length > 0) throw new SetupError(`Stop every service first. Still on NATS: ${running.join(', ')}.`);
    await dropStaleMessages(nats);
  });
  for (const name of [KEY_FILE, 'admin.token', 'sources.json']) {
    const text = archive.text(name);
    if (folder && text) writePrivate(join(folder, name), text);
  }
  await load(tools, databaseUrl, join(archive.folder, DUMP_FILE), `${PAUSE_AFTER_RESTORE}\n${FEED_AFTER_RESTORE}`);
}

function requireKeysOf(archive: Archive): void {
  const isSet = process.env.COUNTERSIGN_SECRET_KEY ?? process.env.COUNTERSIGN_SECRET_KEY_FILE;
  const ours = isSet ? secretKeysOf(undefined).split(',') : [];
  const needed = archive.text(KEY_FILE)?.trim().split(',') ?? [];
  if (needed.every((key) => ours.includes(key))) return;
  const file = join(archive.folder, KEY_FILE);
  throw new SetupError(`Set COUNTERSIGN_SECRET_KEY to the content of ${file}, here and for every service.`);
}
