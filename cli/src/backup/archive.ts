import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { SetupError } from '@countersign/database/errors';
import { listFolder, readJson, sha256Of, writeJson } from '../stack/files.ts';

export const DUMP_FILE = 'database.dump';
export const KEY_FILE = 'secret.key';
const MANIFEST_FILE = 'backup.json';

const manifest = z.object({
  format: z.literal(1),
  created_at: z.iso.datetime(),
  /** The major version of the pg_dump that wrote it; no older pg_restore is sure to read it. */
  dumped_by: z.number().int(),
  sha256: z.record(z.string().regex(/^[\w.]+$/), z.string()),
});

/** A backup's folder, whose files have been checked against their sums. */
export interface Archive extends z.infer<typeof manifest> {
  readonly folder: string;
  /** Undefined if the backup has no such file. */
  text(name: string): string | undefined;
}

export async function sealArchive(folder: string, createdAt: Date, dumpedBy: number): Promise<void> {
  const sums = await Promise.all(listFolder(folder).map(async (name) => [name, await sha256Of(join(folder, name))]));
  writeJson(join(folder, MANIFEST_FILE), {
    format: 1,
    created_at: createdAt,
    dumped_by: dumpedBy,
    sha256: Object.fromEntries(sums),
  });
}

export async function openArchive(folder: string): Promise<Archive> {
  const { data } = manifest.safeParse(readJson(join(folder, MANIFEST_FILE)));
  if (!data) {
    throw new SetupError(`${folder} has no ${MANIFEST_FILE} of this version. Name a folder that \`backup\` made.`);
  }
  for (const name of new Set([DUMP_FILE, KEY_FILE, ...Object.keys(data.sha256)])) {
    const file = join(folder, name);
    if (existsSync(file) && (await sha256Of(file)) === data.sha256[name]) continue;
    throw new SetupError(`${file} is missing or damaged. Copy the backup again, or use another.`);
  }
  const text = (name: string): string | undefined =>
    name in data.sha256 ? readFileSync(join(folder, name), 'utf8') : undefined;
  return { ...data, folder, text };
}
