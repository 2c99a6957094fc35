import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { findNats } from './binaries.ts';
import { Child } from './child.ts';
import type { DataFolder } from './data-folder.ts';
import { writeJson } from './files.ts';

export const SERVICES_USER = 'countersign';

interface NatsOptions {
  readonly host: string;
  readonly port: number;
  readonly password: string;
  readonly say: (line: string) => void;
}

export async function prepareNats(folder: DataFolder, { host, port, password, say }: NatsOptions): Promise<Child> {
  const { bin, env } = await findNats(say);
  const config = folder.file('nats.conf');
  writeJson(config, {
    host,
    port,
    jetstream: { store_dir: 'nats', max_file_store: 2 ** 40 },
    accounts: { COUNTERSIGN: { jetstream: 'enabled', users: [{ user: SERVICES_USER, password }] } },
  });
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
