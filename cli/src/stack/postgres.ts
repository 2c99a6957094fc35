import { spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '@countersign/database/errors';
import { findPostgres, type Installation } from './binaries.ts';
import { Child } from './child.ts';
import type { DataFolder } from './data-folder.ts';
import { isRoot } from './folders.ts';
import { LOOPBACK } from './ports.ts';
import { birthOf } from './process-identity.ts';
import { run } from './run.ts';
import type { Passwords } from './stack-file.ts';

export const SUPERUSER = 'postgres';
export const SERVICE_ROLE = 'countersign';
export const DATABASE = 'countersign';

/** Written to postgresql.conf once, so that an operator can change them. */
const TUNING = `
# Two replicas of six services with 8 connections each, and room for migrations and tools.
max_connections = 150
shared_buffers = 64MB
max_wal_size = 1GB
min_wal_size = 64MB
jit = off
log_checkpoints = off
`;

interface PostgresOptions {
  readonly port: number;
  readonly passwords: Passwords;
  readonly secretKeyFile: string;
  readonly say: (line: string) => void;
}

interface Account {
  readonly uid: number;
  readonly gid: number;
}

/** Finds the programs, and creates the cluster if the folder has none. */
export async function preparePostgres(folder: DataFolder, options: PostgresOptions): Promise<Child> {
  const cluster = folder.file('postgres');
  const major = existsSync(cluster) ? Number(readFileSync(join(cluster, 'PG_VERSION'), 'utf8')) : undefined;
  const programs = await findPostgres(major, options.say);
  const account = isRoot() ? unprivilegedAccount() : undefined;
  if (major === undefined) await createCluster(cluster, programs, account, options.passwords);
  else await handOver(cluster, account);

  const settings = [
    `port=${options.port}`,
    `listen_addresses=${LOOPBACK}`,
    'unix_socket_directories=',
    `countersign.secret_key_file=${options.secretKeyFile}`,
  ].flatMap((setting) => ['-c', setting]);
  const lockFile = join(cluster, 'postmaster.pid');
  const lockLines = (): string[] => (existsSync(lockFile) ? readFileSync(lockFile, 'utf8').split('\n') : []);

  return new Child(folder, {
    name: 'postgres',
    spawn() {
      // PostgreSQL takes a dead server that nobody has reaped, as in a container with no init, for a live one.
      if (!birthOf(Number(lockLines()[0]))) rmSync(lockFile, { force: true });
      return inCluster(cluster, programs, account, (how) =>
        spawn(join(programs.bin, 'postgres'), settings, { ...how, detached: true }),
      );
    },
    // What pg_ctl waits for: the eighth line of the lock file is the server's status.
    readiness: (server) => () => {
      const lines = lockLines();
      return Number(lines[0]) === server.pid && lines[7]?.trim() === 'ready';
    },
  });
}

/** Built under another name, so that an interrupted first start leaves no half-made cluster. */
async function createCluster(
  cluster: string,
  programs: Installation,
  account: Account | undefined,
  passwords: Passwords,
): Promise<void> {
  const draft = `${cluster}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });
  await handOver(draft, account);
  const runThere = (program: string, args: string[], input = ''): Promise<string> =>
    inCluster(draft, programs, account, (how) => run(join(programs.bin, program), args, { ...how, input }));

  // Byte order keeps indexes valid across system upgrades; the character type folds case beyond ASCII.
  const characters = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  await runThere('initdb', [
    `--username=${SUPERUSER}`,
    '--auth=reject',
    '--encoding=UTF8',
    '--locale=C',
    `--lc-ctype=${characters}`,
  ]);
  writeFileSync(join(draft, 'postgresql.conf'), TUNING, { flag: 'a', flush: true });
  writeFileSync(join(draft, 'pg_hba.conf'), `host all all ${LOOPBACK}/32 scram-sha-256\n`, { flush: true });
  await runThere(
    'postgres',
    ['--single', '-c', 'exit_on_error=on', '-c', 'log_min_error_statement=panic', 'postgres'],
    `alter role ${SUPERUSER} password '${passwords.superuser}'
     create role ${SERVICE_ROLE} login password '${passwords.database}'
     create database ${DATABASE} owner ${SERVICE_ROLE}\n`,
  );
  renameSync(draft, cluster);
}

/**
 * PostgreSQL refuses to run as root, and the account it runs as instead may have no way through the folders above
 * the cluster, such as /root. It gets the cluster as an open descriptor, so those folders stay private.
 */
function inCluster<Result>(
  cluster: string,
  programs: Installation,
  account: Account | undefined,
  launch: (how: SpawnOptions) => Result,
): Result {
  const env = { ...programs.env, PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
  if (!account || process.platform !== 'linux')
    return launch({ ...account, cwd: '/', env: { ...env, PGDATA: cluster } });
  const descriptor = openSync(cluster, 'r');
  try {
    const stdio: SpawnOptions['stdio'] = ['pipe', 'pipe', 'pipe', descriptor];
    return launch({ ...account, cwd: '/', env: { ...env, PGDATA: '/proc/self/fd/3' }, stdio });
  } finally {
    closeSync(descriptor);
  }
}

function unprivilegedAccount(): Account {
  for (const name of ['postgres', 'nobody']) {
    const [uid, gid] = ['-u', '-g'].map((flag) => Number(spawnSync('id', [flag, name], { encoding: 'utf8' }).stdout));
    if (uid && gid) return { uid, gid };
  }
  throw new SetupError('PostgreSQL will not run as root. Run this as another user, or add one: useradd -r postgres');
}

async function handOver(cluster: string, account: Account | undefined): Promise<void> {
  if (account && statSync(cluster).uid !== account.uid)
    await run('chown', ['-R', `${account.uid}:${account.gid}`, cluster]);
}
