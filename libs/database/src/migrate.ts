import { Kysely, Migrator, PostgresDialect, sql, type Migration } from 'kysely';
import type { Logger } from '@countersign/telemetry';
import { createPool } from './connect.ts';
import { SetupError } from './errors.ts';

/** SQL scripts by name, applied in the order of their names. A released one never changes. */
export type Migrations = Readonly<Record<string, string>>;

/**
 * Brings a schema up to date. A library that keeps tables in it has a set of migrations of its own.
 * Replicas may call this together: Kysely's lock makes them take turns, and each set is one transaction.
 */
export async function migrate(
  url: string,
  schema: string,
  sets: Record<string, Migrations>,
  log: Logger,
): Promise<void> {
  // A pool of its own, since a migration may outlast the timeouts of ordinary statements.
  const db = new Kysely<unknown>({
    dialect: new PostgresDialect({ pool: createPool({ connectionString: url }, log) }),
  });
  try {
    for (const [set, scripts] of Object.entries(sets)) await migrateSet(db, schema, set, scripts);
  } finally {
    await db.destroy();
  }
}

async function migrateSet(db: Kysely<unknown>, schema: string, set: string, scripts: Migrations): Promise<void> {
  const migrations = Object.entries(scripts).map(([name, script]): [string, Migration] => [
    name,
    {
      up: async (trx) => {
        await sql.raw(`set local search_path = ${schema}; ${script}`).execute(trx);
      },
    },
  ]);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) },
    migrationTableSchema: schema,
    migrationTableName: `${set}_migration`,
    migrationLockTableName: 'migration_lock',
  }).migrateToLatest();
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) {
    const advice = `A newer Countersign wrote the schema "${schema}". Run that version or a later one.`;
    throw new SetupError(advice, { cause: error });
  }
  if (error) throw error;
}
