import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from '@countersign/database/errors';
import { fetchedRoots, fetchPackage, hasApt, libraryPathOf } from './apt.ts';
import { listFolder } from './files.ts';
import { cacheDir } from './folders.ts';
import { run } from './run.ts';

export const POSTGRES_MAJOR_MIN = 14;
const HOMEBREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

/** A folder of programs, and the environment that they need. */
export interface Installation {
  readonly bin: string;
  readonly env: Readonly<Record<string, string>>;
}

interface Need<Found> {
  readonly title: string;
  readonly aptPackage: string;
  readonly brewFormula: string;
  find(): Promise<Found | undefined>;
}

const pathFolders = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(Boolean);
const installed = (bin: string): Installation => ({ bin, env: {} });
const fetched = (root: string, bin: string): Installation => ({ bin, env: { LD_LIBRARY_PATH: libraryPathOf(root) } });

/** The programs of that major version, or of any supported one for a new data folder. */
export function findPostgres(major: number | undefined, say: (line: string) => void): Promise<Installation> {
  return obtain(say, {
    title: major ? `PostgreSQL ${major}, which made this data folder,` : `PostgreSQL ${POSTGRES_MAJOR_MIN} or later`,
    aptPackage: major ? `postgresql-${major}` : 'postgresql',
    brewFormula: `postgresql@${major ?? 17}`,
    async find() {
      for (const { bin, env } of postgresPlaces()) {
        if (!existsSync(join(bin, 'postgres')) || !existsSync(join(bin, 'initdb'))) continue;
        const program = realpathSync(join(bin, 'postgres'));
        const found = await majorOf(program, env);
        if (major ? found === major : found >= POSTGRES_MAJOR_MIN) return { bin: dirname(program), env };
      }
      return undefined;
    },
  });
}

/** pg_dump, pg_restore and psql: the oldest that knows that major version, since newer ones write newer SQL. */
export function findPostgresClient(
  major: number,
  say: (line: string) => void,
): Promise<Installation & { major: number }> {
  return obtain(say, {
    title: `pg_dump ${major} or later`,
    aptPackage: `postgresql-client-${major}`,
    brewFormula: `postgresql@${major}`,
    async find() {
      const found = [];
      for (const { bin, env } of postgresPlaces()) {
        if (!['pg_dump', 'pg_restore', 'psql'].every((name) => existsSync(join(bin, name)))) continue;
        // On Debian's PATH they are links to one script, which picks a version; the programs themselves come later.
        if (realpathSync(join(bin, 'pg_dump')).endsWith('pg_wrapper')) continue;
        found.push({ bin, env, major: await majorOf(join(bin, 'pg_dump'), env) });
      }
      return found.filter((tools) => tools.major >= major).sort((a, b) => a.major - b.major)[0];
    },
  });
}

async function majorOf(program: string, env: Installation['env']): Promise<number> {
  return Number(/\) (\d+)/.exec(await run(program, ['--version'], { env, cwd: '/' }))?.[1]);
}

function postgresPlaces(): Installation[] {
  const versionsIn = (folder: string, prefix = ''): string[] =>
    listFolder(folder)
      .filter((name) => name.startsWith(prefix))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(folder, name, 'bin'));
  return [
    ...pathFolders().map(installed),
    ...versionsIn('/usr/lib/postgresql').map(installed),
    ...HOMEBREW_PREFIXES.flatMap((prefix) => versionsIn(join(prefix, 'opt'), 'postgresql')).map(installed),
    ...fetchedRoots().flatMap((root) => versionsIn(join(root, 'usr/lib/postgresql')).map((bin) => fetched(root, bin))),
  ];
}

export const findNats = (say: (line: string) => void): Promise<Installation> => findProgram('nats-server', say);

/** A program that Debian and Homebrew package under its own name. */
export function findProgram(program: string, say: (line: string) => void): Promise<Installation> {
  return obtain(say, {
    title: program,
    aptPackage: program,
    brewFormula: program,
    find: async () =>
      [
        ...[...pathFolders(), '/usr/sbin', ...HOMEBREW_PREFIXES.map((prefix) => join(prefix, 'bin'))].map(installed),
        ...fetchedRoots().flatMap((root) => ['usr/sbin', 'usr/bin'].map((bin) => fetched(root, join(root, bin)))),
      ].find(({ bin }) => existsSync(join(bin, program))),
  });
}

async function obtain<Found>(say: (line: string) => void, need: Need<Found>): Promise<Found> {
  const present = await need.find();
  if (present) return present;
  if (!hasApt()) {
    throw new SetupError(`${need.title} is not installed. Install it with:\n  brew install ${need.brewFormula}`);
  }
  const advice = `Install it with:\n  sudo apt-get update && sudo apt-get install ${need.aptPackage}`;
  say(`Fetching the ${need.aptPackage} package into ${cacheDir()} (only this once).`);
  await fetchPackage(need.aptPackage).catch((cause: Error) => {
    throw new SetupError(`${need.title} is not installed, and could not be fetched: ${cause.message}\n${advice}`, {
      cause,
    });
  });
  const unpacked = await need.find();
  if (!unpacked) throw new SetupError(`${need.title} is not in this system's ${need.aptPackage} package. ${advice}`);
  return unpacked;
}
