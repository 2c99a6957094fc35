import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { findProgram, freePort, startServers } from '@countersign/cli/stack';
import { SERVICE_NAMES } from '@countersign/contracts';
import { httpApi } from '../support/http.ts';
import { killProcess } from '../support/system.ts';
import { until } from '../support/until.ts';
import { startLink } from './link.ts';

const HOST = '127.0.0.1';
const NODES = [0, 1, 2];

export type Cluster = Awaited<ReturnType<typeof startCluster>>;
export type Member = ReturnType<typeof member>;

/** A process that can be killed, frozen and started again. `died` hears of any end that nobody asked for. */
function member(name: string, home: string, command: string[], env: NodeJS.ProcessEnv, died: (name: string) => void) {
  let child: ChildProcess | undefined;
  return {
    name,
    pid: () => child?.pid,
    start() {
      const log = openSync(join(home, 'logs', `${name}.log`), 'a');
      const started = spawn(command[0]!, command.slice(1), { env, stdio: ['ignore', log, log] });
      closeSync(log);
      started.on('exit', () => child === started && died(name));
      child = started;
    },
    signal: (signal: NodeJS.Signals) => void child?.kill(signal),
    async kill() {
      const killed = child;
      child = undefined;
      if (killed) await killProcess(killed);
    },
  };
}

/** PostgreSQL, three NATS nodes and two replicas of each service. Each set of replicas has its own links to the servers. */
export async function startCluster(home: string, program: string, died: (name: string) => void) {
  mkdirSync(join(home, 'logs'), { recursive: true });
  const servers = await startServers({ dataDir: join(home, 'data') });
  await servers.nats.stop();
  const password = randomBytes(16).toString('hex');
  const token = `cs_${randomBytes(16).toString('hex')}`;
  const { nodes, ports } = await natsNodes(home, password, died);
  const natsUrl = (through: number[]) => through.map((port) => `nats://services:${password}@${HOST}:${port}`).join(',');

  const sides = await Promise.all(
    ['a', 'b'].map(async (side) => {
      const databaseUrl = new URL(servers.serviceDatabaseUrl);
      const databaseLink = await startLink(Number(databaseUrl.port));
      const brokerLinks = await Promise.all(ports.map(startLink));
      databaseUrl.port = String(databaseLink.port);
      const port = await freePort(HOST);
      const env = {
        ...process.env,
        DATABASE_URL: databaseUrl.href,
        NATS_URL: natsUrl(brokerLinks.map((link) => link.port)),
        COUNTERSIGN_ADMIN_TOKEN: token,
        COUNTERSIGN_STREAM_REPLICAS: '3',
        // Only a lost dispatch parks a receipt here, and the checker should not have to wait long to see that.
        COUNTERSIGN_PARK_S: '1',
        COUNTERSIGN_PORT: String(port),
      };
      const services = SERVICE_NAMES.map((name) =>
        member(`${name}-${side}`, home, [process.execPath, program, 'serve', name], env, died),
      );
      return { url: `http://${HOST}:${port}`, databaseLink, brokerLinks, services };
    }),
  );
  const services = sides.flatMap((side) => side.services);
  const superuser = new pg.Pool({ connectionString: servers.databaseUrl, max: 2 });
  // The server is killed on purpose; the query in hand reports it.
  superuser.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  async function stop() {
    await Promise.all([...services, ...nodes].map((each) => each.kill()));
    for (const link of sides.flatMap((side) => [side.databaseLink, ...side.brokerLinks])) link.close();
    await superuser.end();
    await servers.stop();
  }

  for (const each of [...nodes, ...services]) each.start();
  let wipedAt = 0;
  const ready = () => Promise.all(sides.map(({ url }) => until(() => httpApi(url).get('/readyz'), 120_000)));
  return {
    token,
    sides,
    services,
    nodes,
    postgres: servers.postgres,
    natsUrl: natsUrl(ports),
    sql: async (text: string, values?: unknown[]): Promise<any[]> => (await superuser.query(text, values)).rows,
    wipeBrokerStore() {
      for (const node of NODES) rmSync(join(home, `nats-${node}`), { recursive: true, force: true });
      wipedAt = Date.now();
    },
    wipedAt: () => wipedAt,
    ready,
    stop,
  };
}

async function natsNodes(home: string, password: string, died: (name: string) => void) {
  const { bin, env } = await findProgram('nats-server', console.error);
  const free = () => Promise.all(NODES.map(() => freePort(HOST)));
  const [ports, routes] = [await free(), await free()];
  const nodes = NODES.map((node) => {
    const config = join(home, `nats-${node}.conf`);
    writeFileSync(
      config,
      `server_name: n${node}
      listen: ${HOST}:${ports[node]}
      authorization { user: services, password: "${password}" }
      jetstream { store_dir: "${join(home, `nats-${node}`)}", max_file_store: 1TB }
      cluster {
        name: chaos, listen: ${HOST}:${routes[node]}, no_advertise: true
        routes: [${routes.map((port) => `"nats://${HOST}:${port}"`).join(', ')}]
      }`,
    );
    return member(`nats-${node}`, home, [join(bin, 'nats-server'), '--config', config], env ?? process.env, died);
  });
  return { nodes, ports };
}
