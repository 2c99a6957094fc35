import { CompiledQuery, Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from '@countersign/telemetry';
import { prepareHotStatements } from './hot.ts';

const POOL_SIZE = 8;
const CONNECT_TIMEOUT_MS = 10_000;
const STATEMENT_TIMEOUT_MS = 60_000;
/** A frozen replica loses its row locks after this long. */
const IDLE_IN_TRANSACTION_TIMEOUT_MS = 10_000;

// Counts and ids stay far below 2^53; as strings they would compare wrongly.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

export function createPool(config: pg.PoolConfig, log: Logger): pg.Pool {
  const pool = new pg.Pool({ connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true, types, ...config });
  // Without listeners a broken connection ends the process. The query that it breaks reports the error too.
  const noteBreak = (err: Error): void => log.debug({ err }, 'A database connection broke');
  return pool.on('error', noteBreak).on('connect', (client) => client.on('error', noteBreak));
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
      // The server's own timeout cannot end the wait when the network has gone silent.
      query_timeout: STATEMENT_TIMEOUT_MS + 5_000,
    },
    log,
  );
  pool.on('connect', prepareHotStatements);
  const settings = CompiledQuery.raw(
    `select set_config('search_path', $1, false), set_config('statement_timeout', $2, false),
      set_config('idle_in_transaction_session_timeout', $3, false), set_config('jit', 'off', false)`,
    [schema, STATEMENT_TIMEOUT_MS, IDLE_IN_TRANSACTION_TIMEOUT_MS],
  );
  return new Kysely<Tables>({
    dialect: new PostgresDialect({
      pool,
      onCreateConnection: async (connection) => {
        await connection.executeQuery(settings);
      },
    }),
  });
}
