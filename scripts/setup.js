// Installs the workspace if its lockfile has changed, and builds dist/. It needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const PNPM = 'pnpm@12.31.0';
/** Set while npm installs this package, they would send the nested install to the user's folders, or thin it out. */
const INHERITED_SETTING = /^npm_config_(global|location|(global_|local_)?prefix|omit|include|dry_run)$|^NODE_ENV$/i;

const root = join(import.meta.dirname, '..');

/**
 * @param {string} path
 * @returns {string | undefined}
 */
function textOf(path) {
  return existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined;
}

function install() {
  const { status, error } = spawnSync(
    'npx',
    ['--yes', '--prefer-offline', PNPM, 'install', '--frozen-lockfile', '--config.confirm-modules-purge=false'],
    {
      cwd: root,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED_SETTING.test(name))),
      // Standard output is left to the caller: `npm pack` prints the tarball's name there.
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// `npm install` removes the links to the tools as strays, and pnpm does not notice that they are gone.
const modules = join(root, 'node_modules');
if (!existsSync(join(modules, '.bin', 'vitest'))) rmSync(modules, { recursive: true, force: true });
if (textOf('pnpm-lock.yaml') !== textOf('node_modules/.pnpm/lock.yaml')) install();
await import('./build.js');
