import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/**
 * Builds the console, with a compressed copy beside each script and style.
 * @param {string} outDir
 * @returns {Promise<import('vite').Rolldown.RolldownOutput['output']>}
 */
export async function buildConsole(outDir) {
  // Vite follows this variable, and a test runner sets it.
  process.env.NODE_ENV = 'production';
  const { output } = await build({
    root: import.meta.dirname,
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 900,
      // Libraries mark their modules "use client", which means nothing without server rendering.
      rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
    },
  });
  for (const file of output.filter(({ fileName }) => /\.(js|css)$/.test(fileName))) {
    writeFileSync(join(outDir, `${file.fileName}.gz`), gzipSync(file.type === 'chunk' ? file.code : file.source));
  }
  return output;
}
