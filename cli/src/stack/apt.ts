import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { listFolder } from './files.ts';
import { cacheDir } from './folders.ts';
import { run } from './run.ts';

/** PostgreSQL needs LLVM and its solver only for JIT, which is off, and Perl only for Debian's cluster scripts. */
const NEEDED_LIBRARY = /^lib(?!llvm|z3|.*perl)/;

export const hasApt = (): boolean => existsSync('/usr/bin/apt-get') && existsSync('/usr/bin/dpkg');

/** One folder per release, since a package is built against its release's libraries. */
function packagesDir(): string {
  const release = readFileSync('/etc/os-release', 'utf8').matchAll(/^(?:ID|VERSION_ID)="?([\w.]+)/gm);
  return join(cacheDir(), [...[...release].map((match) => match[1]), process.arch].join('-'));
}

/** The folders that fetched packages were unpacked into. Each is laid out like `/`. */
export function fetchedRoots(): string[] {
  if (!hasApt()) return [];
  const folder = packagesDir();
  return listFolder(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name));
}

export function libraryPathOf(root: string): string {
  return [join(root, 'usr/lib'), join(root, 'lib')]
    .flatMap((lib) => listFolder(lib).flatMap((name) => (name.includes('-linux-') ? [join(lib, name)] : [])))
    .join(':');
}

/**
 * Unpacks a package of the machine's own apt sources into the cache, with the libraries that the machine lacks.
 * It needs no root and installs nothing. All work happens in a private folder that one rename publishes,
 * so several processes can fetch at once.
 */
export async function fetchPackage(wanted: string): Promise<void> {
  mkdirSync(packagesDir(), { recursive: true });
  for (const folder of [cacheDir(), packagesDir()]) if (process.getuid?.() === 0) chmodSync(folder, 0o755);
  const work = mkdtempSync(join(packagesDir(), '.fetch-'));
  try {
    const apt = privateApt(work);
    await apt('apt-get', 'update');
    // `postgresql` is an empty package that names the release's version.
    const name =
      wanted === 'postgresql'
        ? (/Depends: (postgresql-\d+)/.exec(await apt('apt-cache', 'depends', wanted))?.[1] ?? wanted)
        : wanted;
    const plan = await apt('apt-get', 'install', '--simulate', '--no-install-recommends', name);
    const missing = [...plan.matchAll(/^Inst (\S+)/gm)].map((match) => match[1] ?? '');
    await apt('apt-get', 'download', name, ...missing.filter((library) => NEEDED_LIBRARY.test(library)));
    const root = join(work, 'root');
    for (const archive of listFolder(work).filter((file) => file.endsWith('.deb'))) {
      await run('dpkg', ['-x', join(work, archive), root]);
    }
    publish(root, join(packagesDir(), name));
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function privateApt(work: string): (program: string, ...args: string[]) => Promise<string> {
  mkdirSync(join(work, 'lists', 'partial'), { recursive: true });
  mkdirSync(join(work, 'cache', 'archives', 'partial'), { recursive: true });
  const config = join(work, 'apt.conf');
  // The machine's hooks maintain the system's own lists, which this leaves alone.
  writeFileSync(config, '#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n');
  const options = [
    `Dir::State::lists=${join(work, 'lists')}`,
    `Dir::Cache=${join(work, 'cache')}`,
    'Dir::Cache::pkgcache=pkgcache.bin',
    'Acquire::Languages=none',
    'Acquire::Retries=2',
    'Debug::NoLocking=true',
  ].flatMap((option) => ['-o', option]);
  return (program, ...args) =>
    run(program, ['-c', config, ...options, ...args], { cwd: work, env: { ...process.env, LC_ALL: 'C' } });
}

function publish(root: string, target: string): void {
  try {
    renameSync(root, target);
  } catch (error) {
    // Another process finished first, with the same content.
    if (!existsSync(target)) throw error;
  }
}
