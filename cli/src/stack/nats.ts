import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { findNats } from './binaries.ts';
import { ACCOUNTS_FILE, readSourcePasswords, writeAccounts } from './broker/accounts.ts';
import { Child } from './child.ts';
import type { DataFolder } from './data-folder.ts';
import { writePrivate } from './files.ts';
import { becomesTrue } from './wait.ts';

export const SERVICES_USER = 'countersign';
const RELOAD_PATIENCE_MS = 10_000;

interface NatsOptions {
  readonly host: string;
  readonly port: number;
  readonly password: string;
  readonly say: (line: string) => void;
}

export async function prepareNats(folder: DataFolder, { host, port, password, say }: NatsOptions): Promise<Child> {
  const { bin, env } = await findNats(say);
  const config = folder.file('nats.conf');
  writeAccounts(folder.path, { user: SERVICES_USER, password }, readSourcePasswords(folder.path));
  // Each stream reserves its limit out of `max_file_store`, whose default would refuse them on a small disk.
  writePrivate(
    config,
    `# Written anew at each start.
host: ${JSON.stringify(host)}
port: ${port}
jetstream: { store_dir: "nats", max_file_store: 1TB }
include "${ACCOUNTS_FILE}"
`,
  );
  return new Child(folder, {
    name: 'nats',
    spawn: () => spawn(join(bin, 'nats-server'), ['--config', config], { cwd: folder.path, env, detached: true }),
    readiness(server) {
      let ready = false;
      server.stderr?.on('data', (text: string) => (ready ||= text.includes('Server is ready')));
      return () => ready;
    },
  });
}

/** Resolves once the server has read its config again, which only its log tells. */
export async function reloadNats(server: Child): Promise<void> {
  let output = '';
  const collect = (text: string): void => void (output += text);
  server.on('output', collect).signal('SIGHUP');
  await becomesTrue(() => /(Reloaded|Failed to reload) server configuration/.test(output), RELOAD_PATIENCE_MS);
  server.off('output', collect);
  if (!output.includes('Reloaded server configuration')) {
    throw new Error(`NATS did not take up its new config. See ${server.log.path}`);
  }
}
