import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Access } from '../stack/access.ts';
import { keepAdminToken, keepSecret, keepSecretKey, newPassword, writeJson, writePrivate } from '../stack/files.ts';
import { SERVICES_USER } from '../stack/nats.ts';
import { DATABASE, SERVICE_ROLE, SUPERUSER } from '../stack/postgres.ts';

type Flags = Record<
  'dataDir' | 'postgresSetup' | 'postgres' | 'nats' | 'publishedUrl' | 'publishedPostgres' | 'publishedNats',
  string
>;

export function define(command: Command): void {
  command
    .requiredOption('--data-dir <dir>', 'where the secrets are kept')
    .requiredOption('--postgres-setup <dir>', "the folder that PostgreSQL's image sets itself up from")
    .requiredOption('--postgres <host:port>', 'PostgreSQL, as the services reach it')
    .requiredOption('--nats <host:port>', 'NATS, as the services reach it')
    .requiredOption('--published-url <url>', 'the gateway, as `env` prints it')
    .requiredOption('--published-postgres <host:port>', 'PostgreSQL, as `env` prints it')
    .requiredOption('--published-nats <host:port>', 'NATS, as `env` prints it')
    .action(initialise);
}

/** Runs before every start. Secrets are made once; the files that quote them are written anew. */
function initialise(flags: Flags): void {
  for (const folder of [flags.dataDir, flags.postgresSetup]) mkdirSync(folder, { recursive: true });
  const file = (name: string): string => join(flags.dataDir, name);
  const password = (name: string): string => keepSecret(file(`${name}.password`), newPassword);
  const [superuser, database, nats] = [password('superuser'), password('database'), password('nats')];
  const natsAt = (address: string): string => `nats://${SERVICES_USER}:${nats}@${address}`;
  keepSecretKey(flags.dataDir);
  writePrivate(file('database.url'), `postgres://${SERVICE_ROLE}:${database}@${flags.postgres}/${DATABASE}\n`);
  writePrivate(file('nats.url'), `${natsAt(flags.nats)}\n`);
  writeJson(file('admin-access.json'), {
    url: flags.publishedUrl,
    token: keepAdminToken(flags.dataDir),
    nats_url: natsAt(flags.publishedNats),
    database_url: `postgres://${SUPERUSER}:${superuser}@${flags.publishedPostgres}/${DATABASE}`,
  } satisfies Access);

  const setup = {
    'superuser.password': superuser,
    'countersign.sql': `create role ${SERVICE_ROLE} login password '${database}';
create database ${DATABASE} owner ${SERVICE_ROLE};\n`,
  };
  for (const [name, text] of Object.entries(setup)) {
    writePrivate(join(flags.postgresSetup, name), text);
    // PostgreSQL's container reads them under another account. No third container mounts this folder.
    chmodSync(join(flags.postgresSetup, name), 0o644);
  }
  console.log(
    `The secrets are in ${flags.dataDir}. Print the admin's with: docker compose exec gateway countersign env`,
  );
}
