import { createWriteStream, existsSync, lstatSync, openSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { UsageError } from './exit.ts';

type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Writes a file that the command line names. A failure leaves no half of it, and keeps the file that was there. */
export async function saveFile(file: string, chunks: Chunks, mode?: number): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    const existing = lstatSync(file, { throwIfNoEntry: false });
    // A rename would put a plain file in the place of a link, a pipe or /dev/null.
    if (existing && !existing.isFile()) return await pipeline(chunks, createWriteStream(file, { mode }));
    // Opened first, since a stream that opened it late could leave it behind after an early failure.
    const fd = openSync(partial, 'w', mode ?? existing?.mode);
    await pipeline(chunks, createWriteStream(partial, { fd, highWaterMark: 1024 * 1024, flush: true }));
    await rename(partial, file);
  } catch (cause) {
    if (existsSync(partial)) await rm(partial);
    const { syscall, code } = cause as NodeJS.ErrnoException;
    if (!syscall) throw cause;
    throw new UsageError(`Cannot write ${file} (${code}). Check its folder, permissions and free space.`, { cause });
  }
}
