import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { SecretBox, SetupError } from '@countersign/database';
import { adoptSettings, required, SET_BY_UP } from '../settings/read.ts';
import { localAccess } from '../stack/access.ts';
import { findPostgresClient } from '../stack/binaries.ts';
import { holderOf } from '../stack/data-folder.ts';
import { listFolder, writePrivate } from '../stack/files.ts';
import { startServers } from '../stack/servers.ts';
import { DUMP_FILE, KEY_FILE, sealArchive } from './archive.ts';
import { majorVersion, ourSchemas, requireKeys, withDatabase } from './database.ts';
import { dump } from './pg-tools.ts';
import { folderOf, placeOptions, secretKeysOf, textIn, type PlaceFlags } from './place.ts';

export function define(command: Command): void {
  placeOptions(command)
    .argument('<folder>', 'a new folder for the backup')
    .addHelpText('after', '\nThe stack may keep running.\n\nExamples:\n  countersign backup backups/2027-01-05')
    .action(async (name: string, flags: PlaceFlags) => {
      adoptSettings(flags.ownServers ? [] : SET_BY_UP);
      const [target, folder] = [resolve(name), folderOf(flags)];
      if (listFolder(target).length > 0) throw new SetupError(`${target} is not empty. Name a new folder.`);
      const backUp = (url: string): Promise<void> => writeBackup(target, url, folder);
      await (flags.ownServers || !folder ? backUp(required('DATABASE_URL')) : onLocalDatabase(folder, backUp));
      console.log(`Saved ${target}. It holds the keys to every secret, so keep it private, and off this machine.`);
    });
}

async function onLocalDatabase(dataDir: string, work: (url: string) => Promise<void>): Promise<void> {
  if (holderOf(dataDir) !== undefined) return work(localAccess({ dataDir }).database_url);
  if (!existsSync(join(dataDir, 'postgres'))) {
    throw new SetupError(
      `${dataDir} holds no database. Name the stack's folder with --data-dir, or add --own-servers.`,
    );
  }
  const servers = await startServers({ dataDir });
  await work(servers.serviceDatabaseUrl).finally(() => servers.stop());
}

/** Built under another name, so that a folder with the backup's name is always a whole backup. */
async function writeBackup(target: string, url: string, folder: string | undefined): Promise<void> {
  const keys = secretKeysOf(folder);
  const { major, schemas } = await withDatabase(url, async (query) => {
    await requireKeys(query, new SecretBox(keys));
    return { major: await majorVersion(query), schemas: await ourSchemas(query) };
  });
  if (schemas.length === 0) throw new SetupError('This database holds nothing of Countersign. Check its address.');
  const tools = await findPostgresClient(major, console.error);
  const draft = makeDraft(target);
  try {
    const createdAt = new Date();
    await dump(tools, url, schemas, join(draft, DUMP_FILE));
    chmodSync(join(draft, DUMP_FILE), 0o600);
    // Read after the snapshot, so that they cover every source in it.
    const files = {
      [KEY_FILE]: `${keys}\n`,
      'admin.token': textIn(folder, 'admin.token') ?? process.env.COUNTERSIGN_ADMIN_TOKEN,
      'sources.json': textIn(folder, 'sources.json'),
      'stack.json': textIn(folder, 'stack.json'),
    };
    for (const [name, text] of Object.entries(files)) if (text) writePrivate(join(draft, name), text);
    await sealArchive(draft, createdAt, tools.major);
    flushFolder(draft);
    renameSync(draft, target);
    flushFolder(dirname(target));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function makeDraft(target: string): string {
  try {
    mkdirSync(dirname(target), { recursive: true });
    return mkdtempSync(`${target}.unfinished-`);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write in ${dirname(target)} (${code}). Choose another place.`, { cause });
  }
}

function flushFolder(folder: string): void {
  const descriptor = openSync(folder, 'r');
  fsyncSync(descriptor);
  closeSync(descriptor);
}
