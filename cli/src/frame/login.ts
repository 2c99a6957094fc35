import { homedir } from 'node:os';
import { join } from 'node:path';
import { findAccess } from '../stack/access.ts';
import { readJson } from '../stack/files.ts';

export interface Login {
  readonly url: string;
  readonly token: string;
}

export function loginFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'countersign', 'login.json');
}

/** Where a command goes, and as whom: `--data-dir`, the environment, the saved login, or else a local stack. */
export function findLogin({ dataDir }: { dataDir?: string }): Login {
  const { COUNTERSIGN_URL: url, COUNTERSIGN_TOKEN: token } = process.env;
  const saved = dataDir !== undefined || (url && token) ? undefined : readJson<Login>(loginFile());
  // A saved token goes only to the server that it was saved for.
  const found =
    saved && (!url || url.replace(/\/+$/, '') === saved.url)
      ? { url: saved.url, token: token || saved.token }
      : findAccess({ dataDir });
  return { url: found.url, token: found.token.trim() };
}
