import { homedir } from 'node:os';
import { join } from 'node:path';
import { findAccess } from '../stack/access.ts';
import { readJson } from '../stack/files.ts';
import { UsageError } from './exit.ts';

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
  // Whoever is logged in here is likely the acceptor of the very ticket that the command works on.
  if (process.env.COUNTERSIGN_TASK_FILE && !token && dataDir === undefined) {
    throw new UsageError(
      'A command that `countersign work` runs has no login. Print the result and exit: the worker moves the ticket.',
    );
  }
  const saved = dataDir !== undefined || (url && token) ? undefined : readJson<Login>(loginFile());
  // A saved token goes only to the server that it was saved for.
  const found =
    saved && (!url || url.replace(/\/+$/, '') === saved.url)
      ? { url: saved.url, token: token || saved.token }
      : findAccess({ dataDir });
  return { url: found.url, token: found.token.trim() };
}

/** An agent acts only on a token that it was given: with a person's login, it could accept work in their name. */
export function findAgentLogin(where: { dataDir?: string }): Login {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (token) return { url: findLogin(where).url, token };
  throw new UsageError(
    "Set COUNTERSIGN_TOKEN to the agent's own token; it never acts on your login. To make one:\n  countersign actor create bot-7 --kind agent --field token",
  );
}
