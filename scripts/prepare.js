// npm runs this before it packs the checkout, and when it installs the package from a git URL.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * During `npm install -g git+…`, npm links the global package folder to its temporary clone, unpacks the package
 * through that link, and then deletes the clone. With a real folder there, the command survives.
 */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  const clone = realpathSync(join(import.meta.dirname, '..'));
  if (!prefix || !name || !/\/git-clone[^/]*$/.test(clone)) return;
  const installed = join(prefix, 'lib', 'node_modules', name);
  if (!lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(installed) !== clone) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// pnpm runs this too, at the end of the install that setup.js starts.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  await import('./setup.js');
  unlinkTemporaryClone();
}
