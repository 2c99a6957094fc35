import { readFileSync, statSync } from 'node:fs';
import { UsageError } from './exit.ts';

/** The content of a file that the command line names. */
export function bytesOf(file: string): Buffer {
  return explained(file, () => readFileSync(file));
}

/** Refuses, without reading it, what is no plain file or is too large to upload. */
export function checkUpload(file: string, bytesMax: number, ifTooLarge: string): void {
  const found = explained(file, () => statSync(file));
  if (!found.isFile()) throw new UsageError(`${file} is a folder or a pipe. Give a file.`);
  if (found.size > bytesMax) throw new UsageError(`${file} is over ${bytesMax / 2 ** 20} MiB. ${ifTooLarge}`);
}

export function cannotRead(file: string, cause: unknown): UsageError {
  const { code } = cause as NodeJS.ErrnoException;
  return new UsageError(`Cannot read ${file} (${code}). Check its path and permissions.`, { cause });
}

function explained<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    throw cannotRead(file, cause);
  }
}
