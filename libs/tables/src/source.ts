import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { detect } from 'jschardet';
import { FILE_BYTES_MAX, TableError } from './limits.ts';

/** A file's path, or its bytes. A workbook cannot be read from a pipe: its index is at its end. */
export type Source = string | Uint8Array;

const CHUNK_BYTES = 64 * 1024;
/** By the detector's names. Any other file is read as strict UTF-8, which refuses another code page's bytes. */
const ENCODINGS: Readonly<Record<string, string>> = {
  gb18030: 'GB18030',
  'utf-16': 'UTF-16LE',
  'utf-16-le': 'UTF-16LE',
  'utf-16-be': 'UTF-16BE',
};

/** The first bytes of a file that is within the size limit. */
export async function headOf(source: Source): Promise<Buffer> {
  const file = typeof source === 'string' ? await stat(source).catch(cannotOpen) : undefined;
  if (file && !file.isFile()) throw new TableError('file_unreadable', 'This is a folder or a pipe. Give a file.');
  if ((file?.size ?? source.length) > FILE_BYTES_MAX)
    throw new TableError('file_too_large', 'The file is larger than 1 GiB. Split it.');
  if (typeof source !== 'string') return Buffer.from(source.subarray(0, CHUNK_BYTES));
  return buffer(createReadStream(source, { end: CHUNK_BYTES - 1 })).catch(cannotOpen);
}

export function encodingOf(head: Buffer): string {
  const name = detect(head).encoding?.toLowerCase() ?? '';
  // It calls both byte orders "UTF-16" when the file starts with a mark.
  return ENCODINGS[name === 'utf-16' && head[0] === 0xfe ? 'utf-16-be' : name] ?? 'UTF-8';
}

export async function* textOf(source: Source, encoding: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Uint8Array): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch (cause) {
      throw new TableError(
        'file_unreadable',
        `The file is not ${encoding} text throughout: it is in another encoding, or damaged. Save it as XLSX or "CSV UTF-8".`,
        { cause },
      );
    }
  };
  for await (const chunk of typeof source === 'string' ? createReadStream(source) : chunksOf(source))
    yield decode(chunk as Uint8Array);
  yield decode();
}

function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

function cannotOpen(cause: Error): never {
  throw new TableError('file_unreadable', `Cannot open the file (${cause.message}). Check its path and permissions.`, {
    cause,
  });
}
