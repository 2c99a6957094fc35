// Bundles the command, the console and all their libraries into dist/, so that the package has no dependencies to install.
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { builtModules } from './built-modules.js';
import { buildClient } from './client-package.js';
import { buildConsole } from '../services/gateway/console/build.js';
import { licenceNotices } from './licences.js';

const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

rmSync(dist, { recursive: true, force: true });
const consoleBuilt = buildConsole(join(dist, 'console'));
const { output } = await build({
  cwd: root,
  input: { countersign: 'cli/src/main.ts' },
  platform: 'node',
  plugins: [builtModules],
  // An optional native driver that pg loads only on request.
  external: ['pg-native'],
  moduleTypes: { '.yaml': 'text' },
  transform: { target: 'node20.19' },
  // Without comments, most chunks are ASCII, which V8 holds in half the memory.
  output: { dir: dist, format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js', comments: false },
});
chmodSync(join(dist, 'countersign.js'), 0o755);
await buildClient(root, dist);

const bundled = [...output, ...(await consoleBuilt)].flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(bundled));
