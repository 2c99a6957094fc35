import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { messageOf } from '@countersign/telemetry';
import { isDocument } from '@countersign/documents';

/** Hidden files, the lock files of an open Word document, and what tools leave in a folder. */
const CLUTTER = /^(\.|~\$|node_modules$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/;

export interface Found {
  readonly files: { path: string; id: string }[];
  /** Files in folders that are not documents at all, such as images. */
  readonly others: string[];
  readonly failures: { path: string; reason: string }[];
}

/** An id is the path from the working folder; for a path outside it, the path from its own last name on. */
export async function findFiles(paths: readonly string[]): Promise<Found> {
  const found: Found = { files: [], others: [], failures: [] };
  const seen = new Set<string>();
  const pathsById = new Map<string, string>();

  function take(path: string, base: string): void {
    // macOS spells the same name in another Unicode form.
    const id = relative(base, path).replaceAll(sep, '/').normalize();
    const rival = pathsById.get(id);
    if (rival) found.failures.push({ path, reason: `${rival} has the same id. Add it alone, with --prefix.` });
    else found.files.push({ path, id });
    pathsById.set(id, rival ?? path);
  }

  async function visit(path: string, base: string, named: boolean): Promise<void> {
    try {
      const real = await realpath(path);
      if (seen.has(real)) return;
      seen.add(real);
      const entry = await stat(real);
      if (entry.isDirectory()) {
        const names = (await readdir(path)).filter((name) => !CLUTTER.test(name));
        for (const name of names.sort()) await visit(join(path, name), base, false);
      } else if (!named && !isDocument(basename(path))) found.others.push(path);
      else if (entry.isFile()) take(path, base);
      else found.failures.push({ path, reason: 'It is a pipe or a device. Give a file.' });
    } catch (error) {
      found.failures.push({ path, reason: `Cannot open it (${messageOf(error)}). Check its path and permissions.` });
    }
  }

  for (const path of paths) {
    const fromHere = relative('.', path);
    const outside = fromHere.split(sep)[0] === '..' || isAbsolute(fromHere);
    await visit(path, outside ? dirname(resolve(path)) : '.', true);
  }
  return found;
}
