import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { SetupError } from '@countersign/database/errors';
import type { Installation } from '../stack/binaries.ts';
import { run } from '../stack/run.ts';

/** The password goes by the environment, since any account can read a command line. */
function login(tools: Installation, url: string): { database: string; env: NodeJS.ProcessEnv } {
  const address = new URL(url);
  const given = address.searchParams.get('password') ?? decodeURIComponent(address.password);
  const password = given ? { PGPASSWORD: given } : {};
  address.password = '';
  // Not by `searchParams`, which would write a space in another parameter as `+`.
  address.search = address.search
    .slice(1)
    .split('&')
    .filter((pair) => !pair.startsWith('password='))
    .join('&');
  return { database: `--dbname=${address.href}`, env: { ...process.env, ...tools.env, ...password } };
}

/** One snapshot of all the schemas, so that the services' records agree with one another. */
export async function dump(tools: Installation, url: string, schemas: string[], file: string): Promise<void> {
  const { database, env } = login(tools, url);
  const only = schemas.map((schema) => `--schema="${schema}"`);
  await run(join(tools.bin, 'pg_dump'), [database, '--no-password', '--format=custom', `--file=${file}`, ...only], {
    env,
  });
}

/** Loads the dump and runs `afterwards` in one transaction, so that nothing ever sees the one without the other. */
export async function load(tools: Installation, url: string, file: string, afterwards: string): Promise<void> {
  const { database, env } = login(tools, url);
  const start = (program: string, ...args: string[]): ChildProcessWithoutNullStreams =>
    spawn(join(tools.bin, program), args, { env });
  const reader = start('pg_restore', '--no-owner', '--no-privileges', '--no-tablespaces', '--file=-', file);
  const writer = start('psql', database, '--no-password', '--no-psqlrc', '--quiet', '--set=ON_ERROR_STOP=1');
  const [reading, writing] = [failureOf(reader), failureOf(writer)];
  writer.stdout.resume();

  // Input that ends without the commit is rolled back.
  async function* script(): AsyncGenerator<string | Buffer> {
    yield 'begin;\n';
    yield* reader.stdout;
    if (!(await reading)) yield `\n${afterwards}\nanalyze;\ncommit;\n`;
  }
  const broken = await pipeline(script, writer.stdin).then(
    () => undefined,
    (error: Error) => error.message,
  );
  reader.stdout.destroy();
  const failure = (await writing) ?? (await reading) ?? broken;
  if (failure) throw new SetupError(`The backup did not load, and the database is still empty: ${failure}`);
}

async function failureOf(child: ChildProcessWithoutNullStreams): Promise<string | undefined> {
  const [[code, signal], errors] = await Promise.all([once(child, 'exit'), text(child.stderr)]);
  return code === 0 ? undefined : errors.trim() || `${child.spawnfile} ended (${signal ?? code})`;
}
