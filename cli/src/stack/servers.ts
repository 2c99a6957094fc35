import type { Child } from './child.ts';
import { DataFolder } from './data-folder.ts';
import { keepSecretKey } from './files.ts';
import { prepareNats, SERVICES_USER } from './nats.ts';
import { LOOPBACK, urlHost } from './ports.ts';
import { DATABASE, preparePostgres, SERVICE_ROLE, SUPERUSER } from './postgres.ts';
import { StackFile } from './stack-file.ts';

export interface ServersOptions {
  readonly dataDir: string;
  /** Where NATS listens. PostgreSQL stays on loopback. */
  readonly host?: string;
  /** Gets the lines that a person should see; standard error by default. */
  readonly say?: (line: string) => void;
  /** Gives up starting: whatever has started is stopped, and the promise rejects. */
  readonly signal?: AbortSignal;
}

export interface Servers {
  /** The database's superuser. */
  readonly databaseUrl: string;
  /** The database's owner, with no other rights. */
  readonly serviceDatabaseUrl: string;
  readonly natsUrl: string;
  readonly secretKeyFile: string;
  readonly postgres: Child;
  readonly nats: Child;
  readonly folder: DataFolder;
  readonly stackFile: StackFile;
  stop(): Promise<void>;
}

/** A private PostgreSQL and nats-server on a data folder, which no other process can use until `stop`. */
export async function startServers({
  dataDir,
  host = LOOPBACK,
  say = console.error,
  signal,
}: ServersOptions): Promise<Servers> {
  const folder = await DataFolder.claim(dataDir);
  const children: Child[] = [];

  async function start(preparing: Promise<Child>): Promise<Child> {
    const child = await preparing;
    children.push(child);
    await child.start(signal);
    return child;
  }

  async function stop(): Promise<void> {
    await Promise.all(children.map((child) => child.stop()));
    folder.release();
  }

  try {
    const stackFile = new StackFile(folder);
    const { passwords } = stackFile;
    const secretKeyFile = keepSecretKey(folder.path);
    const postgresPort = await stackFile.choosePort('postgres', LOOPBACK, say);
    const natsPort = await stackFile.choosePort('nats', host, say);
    const postgres = start(preparePostgres(folder, { port: postgresPort, passwords, secretKeyFile, say }));
    const nats = start(prepareNats(folder, { host, port: natsPort, password: passwords.nats, say }));
    // If one fails, the other must have finished starting before it can be stopped.
    await Promise.allSettled([postgres, nats]);
    const database = `${LOOPBACK}:${postgresPort}/${DATABASE}`;
    return {
      databaseUrl: `postgres://${SUPERUSER}:${passwords.superuser}@${database}`,
      serviceDatabaseUrl: `postgres://${SERVICE_ROLE}:${passwords.database}@${database}`,
      natsUrl: `nats://${SERVICES_USER}:${passwords.nats}@${urlHost(host)}:${natsPort}`,
      secretKeyFile,
      postgres: await postgres,
      nats: await nats,
      folder,
      stackFile,
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
