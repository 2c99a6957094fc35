import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '@countersign/database/errors';

export const newPassword = (): string => randomBytes(24).toString('hex');

export const listFolder = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** Only the owner can read the file, and neither a reader nor a crash ever sees half of it. */
export function writePrivate(file: string, text: string): void {
  const draft = `${file}.${process.pid}.new`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

export function writeJson(file: string, value: unknown): void {
  writePrivate(file, `${JSON.stringify(value, null, 2)}\n`);
}

export function readJson<Value>(file: string): Value | undefined {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return JSON.parse(text) as Value;
  } catch (cause) {
    throw new SetupError(`${file} is not valid JSON. Correct it, or restore it from a backup.`, { cause });
  }
}

export async function sha256Of(file: string): Promise<string> {
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(file)) digest.update(chunk as Buffer);
  return digest.digest('hex');
}

/** The file's secret, made on first use. */
export function keepSecret(file: string, make: () => string): string {
  if (!existsSync(file)) writePrivate(file, `${make()}\n`);
  return readFileSync(file, 'utf8').trim();
}

export function keepAdminToken(dataDir: string): string {
  return keepSecret(join(dataDir, 'admin.token'), () => `cs_${newPassword()}`);
}

/** Gives the path of the key's file. */
export function keepSecretKey(dataDir: string): string {
  const file = join(dataDir, 'secret.key');
  keepSecret(file, () => randomBytes(32).toString('base64'));
  return file;
}
