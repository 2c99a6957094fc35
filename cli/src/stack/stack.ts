import { fork } from 'node:child_process';
import { rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { SERVICE_NAMES } from '@countersign/contracts';
import { SetupError } from '@countersign/database/errors';
import type { Access } from './access.ts';
import { startBrokerKeeper } from './broker/keeper.ts';
import { Child } from './child.ts';
import { keepAdminToken, writeJson } from './files.ts';
import { defaultDataDir } from './folders.ts';
import { LogFile } from './log-file.ts';
import { reloadNats } from './nats.ts';
import { isFree, isWildcard, LOOPBACK, urlHost } from './ports.ts';
import { isServing } from './readiness.ts';
import { scrapeTargets } from './scrape-targets.ts';
import { startServers, type Servers, type ServersOptions } from './servers.ts';
import { supervise } from './supervise.ts';
import { becomesTrue } from './wait.ts';

const DEFAULT_PORT = 7420;
const READY_PATIENCE_MS = 60_000;

export interface StackOptions extends Partial<ServersOptions> {
  /** 0 for any free port. By default the folder's last port, or 7420, or a free one if that is taken. */
  readonly port?: number;
  readonly publicUrl?: string;
  /** All the services in one child, instead of a child each. */
  readonly singleProcess?: boolean;
  /** Added to the services' environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** The script of the `countersign` command; by default the one that is running. */
  readonly program?: string;
}

export interface Stack {
  readonly access: Access;
  readonly dataDir: string;
  readonly publicUrl: string;
  readonly servers: Servers;
  readonly services: readonly Child[];
  stop(): Promise<void>;
}

/** The servers, the broker keeper and every service, supervised. Resolves once every service answers. */
export async function startStack(options: StackOptions = {}): Promise<Stack> {
  const { dataDir = defaultDataDir(), host = LOOPBACK, say = console.error, signal } = options;
  const servers = await startServers({ dataDir, host, say, signal });
  const { folder } = servers;
  const stopping = new AbortController();
  let services: Child[] = [];
  let keeper: { stop(): Promise<void> } | undefined;
  let stopped: Promise<void> | undefined;

  /** Services first, so that they finish their work in hand while the servers still answer. */
  async function stopAll(): Promise<void> {
    stopping.abort();
    rmSync(folder.file('access.json'), { force: true });
    await Promise.all(services.map((service) => service.stop()));
    await keeper?.stop();
    await servers.stop();
  }
  const stop = (): Promise<void> => (stopped ??= stopAll());

  try {
    for (const server of [servers.postgres, servers.nats]) supervise(server, stopping.signal, say);
    const port = await gatewayPort(servers, host, options.port, say);
    const url = `http://${urlHost(host)}:${port}`;
    const publicUrl = options.publicUrl ?? (isWildcard(host) ? `http://${hostname()}:${port}` : url);
    const token = keepAdminToken(folder.path);
    keeper = await keepBroker(servers, isWildcard(host) ? new URL(publicUrl).hostname : urlHost(host));

    const env = {
      ...process.env,
      DATABASE_URL: servers.serviceDatabaseUrl,
      NATS_URL: servers.natsUrl,
      COUNTERSIGN_ADMIN_TOKEN: token,
      COUNTERSIGN_SECRET_KEY_FILE: servers.secretKeyFile,
      COUNTERSIGN_HOST: host,
      COUNTERSIGN_PORT: String(port),
      // Any free port, so that neither the services nor two stacks can clash.
      COUNTERSIGN_HEALTH_PORT: '0',
      COUNTERSIGN_HEALTH_HOST: LOOPBACK,
      COUNTERSIGN_PUBLIC_URL: publicUrl,
      ...options.env,
    };
    const program = options.program ?? process.argv[1] ?? '';
    const noteTarget = scrapeTargets(folder.file('prometheus-targets.json'));
    const serve = (name: string, served: readonly string[]): Child =>
      new Child(folder, {
        name,
        spawn: () => fork(program, ['serve', ...served], { env, execArgv: [], silent: true, detached: true }),
        readiness(child) {
          let ready = false;
          child.on('message', (message) => (ready ||= message === 'ready'));
          child.on('message', (message) => noteTarget(name, message));
          return () => ready;
        },
      });
    services = options.singleProcess
      ? [serve('services', SERVICE_NAMES)]
      : SERVICE_NAMES.map((name) => serve(name, [name]));
    for (const service of services) supervise(service, stopping.signal, say);
    await Promise.all(services.map((service) => service.start(signal)));
    const ready = await becomesTrue(() => signal?.aborted || isServing(url, say), READY_PATIENCE_MS);
    signal?.throwIfAborted();
    if (!ready) {
      throw new SetupError(`${url}/readyz did not turn 200. The logs in ${folder.file('logs')} have the cause.`);
    }

    const access = { url, token, nats_url: servers.natsUrl, database_url: servers.databaseUrl };
    writeJson(folder.file('access.json'), access);
    return { access, dataDir: folder.path, publicUrl, servers, services, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Runs the broker keeper for these servers. `publicHost` is the name that sources reach them by. */
export function keepBroker(
  { folder, nats, natsUrl }: Servers,
  publicHost = LOOPBACK,
): Promise<{ stop(): Promise<void> }> {
  const log = new LogFile(folder.path, 'broker-keeper');
  return startBrokerKeeper({
    natsUrl,
    publicAddress: `${publicHost}:${new URL(natsUrl).port}`,
    configDir: folder.path,
    reload: () => reloadNats(nats),
    log: (line) => log.write(`${new Date().toISOString()} ${line}\n`),
  });
}

async function gatewayPort(
  { stackFile }: Servers,
  host: string,
  asked: number | undefined,
  say: (line: string) => void,
): Promise<number> {
  if (!asked) return stackFile.choosePort('gateway', host, say, asked === 0 ? undefined : DEFAULT_PORT);
  if (await isFree(host, asked)) return stackFile.rememberPort('gateway', asked);
  throw new SetupError(`Port ${asked} is taken on ${host}. Choose another with --port, or --port 0 for any free one.`);
}
