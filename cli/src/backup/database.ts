import pg from 'pg';
import { SetupError, type SecretBox } from '@countersign/database';
import { messageOf } from '@countersign/telemetry';

export type Query = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

export async function withDatabase<Result>(url: string, work: (query: Query) => Promise<Result>): Promise<Result> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((cause: unknown) => {
    const advice = 'Check that it runs, and the address and login in DATABASE_URL.';
    throw new SetupError(`Cannot reach PostgreSQL at ${new URL(url).host}: ${messageOf(cause)}. ${advice}`, { cause });
  });
  try {
    return await work(async (text, values) => (await client.query(text, values)).rows);
  } finally {
    await client.end();
  }
}

export async function majorVersion(query: Query): Promise<number> {
  const [row] = await query<{ major: number }>(`select current_setting('server_version_num')::int / 10000 as major`);
  return row?.major ?? 0;
}

/** Ours are those that `migrate` keeps its lock in, so a new service needs no code here. */
export async function ourSchemas(query: Query): Promise<string[]> {
  const rows = await query<{ name: string }>(
    `select schemaname as name from pg_tables where tablename = 'migration_lock' order by 1`,
  );
  return rows.map(({ name }) => name);
}

/** Throws unless the box holds every key that sealed a stored secret. Such a column's name starts with `sealed`. */
export async function requireKeys(query: Query, box: SecretBox): Promise<void> {
  const selects = await query<{ text: string }>(
    `select format('select distinct split_part(%I, %L, 1) as id from %I.%I where %1$I is not null',
       column_name, '.', table_schema, table_name) as text
     from information_schema.columns where table_schema = any($1) and column_name like 'sealed%' and data_type = 'text'`,
    [await ourSchemas(query)],
  );
  for (const { text } of selects) {
    const missing = (await query<{ id: string }>(text)).find(({ id }) => !box.holds(id));
    if (!missing) continue;
    throw new SetupError(
      `Stored secrets were sealed with key ${missing.id}, which is not here. Set COUNTERSIGN_SECRET_KEY as the services have it.`,
    );
  }
}
