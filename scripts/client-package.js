import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'rolldown';

const ENTRY = 'libs/client/src/package.ts';

/**
 * Builds the client as one module for Node and browsers, with its types.
 * @param {string} root
 * @param {string} dist
 */
export async function buildClient(root, dist) {
  await build({
    cwd: root,
    input: ENTRY,
    platform: 'browser',
    output: { file: join(dist, 'client.js'), comments: false },
  });

  const types = join(dist, 'types');
  const options = [
    '--ignoreConfig',
    '--declaration',
    '--emitDeclarationOnly',
    '--noCheck',
    '--strict',
    '--module',
    'preserve',
  ];
  const folders = ['--rootDir', 'libs', '--outDir', types];
  execFileSync(join(root, 'node_modules/.bin/tsc'), ['libs/contracts/src/index.ts', ENTRY, ...options, ...folders], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });

  // The package has no dependencies, so the declarations must find each other, and zod's, by relative paths.
  const homes = {
    '@countersign/contracts': 'contracts/src/index.js',
    zod: 'zod/index.js',
    'zod/v4/core': 'zod/v4/core/index.js',
  };
  for (const name of readdirSync(types, { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
    const file = join(types, name);
    const text = readFileSync(file, 'utf8').replace(/(?<=(?:from |import\()['"])[^'"]+/g, (from) =>
      from in homes ? relative(dirname(file), join(types, homes[from])) : from.replace(/\.ts$/, '.js'),
    );
    writeFileSync(file, text);
  }
  const zod = realpathSync(join(root, 'libs/contracts/node_modules/zod'));
  const isWanted = (path) => /^(index\.d\.ts|v4(\/(classic|core|locales)(\/.*\.d\.ts)?)?)?$/.test(relative(zod, path));
  cpSync(zod, join(types, 'zod'), { recursive: true, filter: isWanted });
}
