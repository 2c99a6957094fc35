import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from '@countersign/telemetry';
import { coalesceWrites } from './coalesce-writes.ts';
import { prepareHotStatements } from './hot.ts';

const POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 10_000;
const STATEMENT_TIMEOUT_MS = 60_000;
/** A frozen replica loses its row locks after this long. */
const IDLE_IN_TRANSACTION_TIMEOUT_MS = 10_000;

const SETTINGS = `select set_config('search_path', $1, false), set_config('statement_timeout', $2, false),
  set_config('idle_in_transaction_session_timeout', $3, false), set_config('jit', 'off', false)`;

// Counts and ids stay far below 2^53; as strings they would compare wrongly.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** `setUp` runs on each new connection. If it fails the pool gets its place back, which Kysely's own hook misses. */
export function createPool(
  config: pg.PoolConfig,
  log: Logger,
  setUp?: (client: pg.Client) => Promise<unknown>,
): pg.Pool {
  // Without listeners a broken connection ends the process. The query that it breaks reports the error too.
  const noteBreak = (err: Error): void => log.debug({ err }, 'A database connection broke');
  const onConnect = (client: pg.ClientBase): unknown => {
    client.on('error', noteBreak);
    return setUp?.(client as pg.Client);
  };
  const defaults = { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true, types, onConnect };
  return new pg.Pool({ ...defaults, ...config }).on('error', noteBreak);
}

/** A pool whose unqualified table names are those of one schema. */
export function connectDatabase<Tables>(url: string, schema: string, log: Logger): Kysely<Tables> {
  const pool = createPool(
    {
      connectionString: url,
      application_name: `countersign ${schema}`,
      max: POOL_SIZE,
      // A transaction can then send a statement while the one before it runs.
      pipeline: true,
      maxLifetimeSeconds: 3600,
      // Longer than the gaps between polls, which would each pay for a new login.
      idleTimeoutMillis: 25_000,
      // The server's own timeout cannot end the wait when the network has gone silent.
      query_timeout: STATEMENT_TIMEOUT_MS + 5_000,
    },
    log,
    (client) => {
      coalesceWrites(client);
      prepareHotStatements(client);
      return client.query(SETTINGS, [schema, STATEMENT_TIMEOUT_MS, IDLE_IN_TRANSACTION_TIMEOUT_MS]);
    },
  );
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}
