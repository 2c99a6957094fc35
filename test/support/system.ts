import { execFile, fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { startStack, type StackOptions } from '@countersign/cli/stack';
import { brokerOptions } from '@countersign/messaging/broker-options';
import { httpApi } from './http.ts';

export const PROGRAM = join(import.meta.dirname, '../../dist/countersign.js');

export type System = Awaited<ReturnType<typeof startSystem>>;

/** The built product on its own PostgreSQL and NATS. All services share a process unless `singleProcess` is false. */
export async function startSystem(options: StackOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), 'countersign-'));
  const dataDir = join(home, 'data');
  const stack = await startStack({
    dataDir,
    port: 0,
    program: PROGRAM,
    singleProcess: true,
    say: () => {},
    ...options,
  });
  const { access, servers } = stack;
  const superuser = new pg.Pool({ connectionString: access.database_url, max: 3 });
  // Tests stop the server on purpose; the query in hand reports it.
  superuser.on('error', () => {});
  const nats = await connect({ ...brokerOptions(access.nats_url), maxReconnectAttempts: -1, reconnectTimeWait: 100 });
  const admin = httpApi(access.url, access.token);
  const replicas: ChildProcess[] = [];

  return {
    ...access,
    stack,
    home,
    dataDir,
    admin,
    nats,
    superuser,
    sql: async (text: string, values?: unknown[]): Promise<any[]> => (await superuser.query(text, values)).rows,

    /** Creates an actor, and gives the API as that actor. */
    async actor(id: string, settings: object = {}) {
      const { token, nats_url } = await admin.ok('POST', '/v1/actors', { id, kind: 'human', ...settings });
      return { id, token: token as string, nats_url: nats_url as string, ...httpApi(access.url, token) };
    },

    /** The supervised child. `stop` and `kill` keep it down until `start`; `signal` freezes and wakes it. */
    service: (name: string) => stack.services.find((child) => child.name === name)!,

    /** One more process with these services, not supervised. */
    async replica(names: string[], env: Record<string, string> = {}) {
      const connections = {
        DATABASE_URL: servers.serviceDatabaseUrl,
        NATS_URL: servers.natsUrl,
        COUNTERSIGN_PORT: '0',
      };
      const child = fork(PROGRAM, ['serve', ...names], {
        env: { ...process.env, ...connections, ...options.env, ...env },
        execArgv: [],
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      });
      replicas.push(child);
      await once(child, 'message');
      return child;
    },

    /** The services' log lines so far. */
    logs(): any[] {
      const folder = join(dataDir, 'logs');
      const lines = readdirSync(folder).flatMap((file) => readFileSync(join(folder, file), 'utf8').split('\n'));
      return lines.filter((line) => line.startsWith('{') && line.endsWith('}')).map((line) => JSON.parse(line));
    },

    /** Runs `countersign` against this system, as its admin unless `env` says otherwise. */
    cli: (args: string[], env: Record<string, string> = {}) =>
      runProgram(args, { COUNTERSIGN_URL: access.url, COUNTERSIGN_TOKEN: access.token, ...env }),

    async stop() {
      await Promise.all([...replicas.map(killProcess), nats.close(), superuser.end()]);
      await stack.stop();
      rmSync(home, { recursive: true });
    },
  };
}

export async function killProcess(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

export function runProgram(args: string[], env: Record<string, string> = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      [PROGRAM, ...args],
      { env: { ...process.env, ...env }, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}
