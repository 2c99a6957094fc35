import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SetupError } from '@countersign/database/errors';
import { holderOf } from './data-folder.ts';
import { readJson } from './files.ts';
import { defaultDataDir, demoDataDir } from './folders.ts';
import { shellWord } from './shell.ts';

/** The admin's access to a local stack, as `countersign env` prints it. */
export interface Access {
  readonly url: string;
  readonly token: string;
  readonly nats_url: string;
  readonly database_url: string;
}

interface Where {
  readonly dataDir?: string | undefined;
}

const accessFile = (folder: string): string => join(folder, 'access.json');

/** The given folder, if a stack runs there; with none given, that of the default `up`, or else of the demo. */
function folderInUse({ dataDir }: Where): string | undefined {
  const folders = dataDir === undefined ? [defaultDataDir(), demoDataDir()] : [resolve(dataDir)];
  return folders.find((folder) => holderOf(folder) !== undefined);
}

export function isStarting(where: Where): boolean {
  const folder = folderInUse(where);
  return folder !== undefined && !existsSync(accessFile(folder));
}

export function localAccess({ dataDir }: Where = {}): Access {
  const file = dataDir === undefined && process.env.COUNTERSIGN_ACCESS_FILE;
  if (file) {
    const access = readJson<Access>(file);
    if (access) return access;
    throw new SetupError(`${file}, which COUNTERSIGN_ACCESS_FILE names, is missing. \`docker compose up\` makes it.`);
  }
  const folder = folderInUse({ dataDir });
  if (folder !== undefined) {
    const access = readJson<Access>(accessFile(folder));
    if (access) return access;
    throw new SetupError(`Countersign is starting or stopping on ${folder}. Try again in a moment.`);
  }
  throw new SetupError(
    dataDir === undefined
      ? 'Countersign is not running here. Start it with `countersign up`, or set COUNTERSIGN_URL and COUNTERSIGN_TOKEN.'
      : `Countersign is not running on ${resolve(dataDir)}. Start it with \`countersign up --data-dir ${shellWord(dataDir)}\`.`,
  );
}

/** Where a client command goes, and as whom. A folder named on the command line comes before the environment. */
export function findAccess({ dataDir }: Where = {}): Pick<Access, 'url' | 'token'> & Partial<Access> {
  const { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } = process.env;
  if (url && dataDir === undefined) {
    // The local admin's token is never sent to an address from the environment.
    if (!token) throw new SetupError(`COUNTERSIGN_URL is ${url}, so set COUNTERSIGN_TOKEN to your token there.`);
    return { url, token };
  }
  const local = localAccess({ dataDir });
  return token && !url ? { ...local, token } : local;
}
