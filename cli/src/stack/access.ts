import { join, resolve } from 'node:path';
import { SetupError } from '@countersign/database/errors';
import { holderOf } from './data-folder.ts';
import { readJson } from './files.ts';
import { defaultDataDir, demoDataDir } from './folders.ts';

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

/** The stack that runs on the given folder; with none given, the default `up`, or else the demo. */
export function localAccess({ dataDir }: Where = {}): Access {
  for (const folder of dataDir === undefined ? [defaultDataDir(), demoDataDir()] : [resolve(dataDir)]) {
    if (holderOf(folder) === undefined) continue;
    const access = readJson<Access>(join(folder, 'access.json'));
    if (access) return access;
    throw new SetupError(`Countersign is still starting on ${folder}. Try again in a moment.`);
  }
  throw new SetupError(
    dataDir === undefined
      ? 'Countersign is not running here. Start it with `countersign up`, or set COUNTERSIGN_URL and COUNTERSIGN_TOKEN.'
      : `Countersign is not running on ${resolve(dataDir)}. Start it with \`countersign up --data-dir ${dataDir}\`.`,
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
