import { crc32 } from 'node:zlib';
import { SaxesParser } from 'saxes';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { HELD_PART_BYTES_MAX, ROW_SIZE_MAX, TableError } from '../limits.ts';
import type { Source } from '../source.ts';

const PARTS_MAX = 10_000;
const NESTING_MAX = 100;

/** Element names come without their namespace prefix. */
export interface XmlHandlers {
  open?(name: string, attributes: Partial<Record<string, string>>): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** The ZIP file of XML parts that a workbook is. */
export class Archive {
  readonly #zip: ZipFile;
  readonly #entries = new Map<string, Entry>();

  private constructor(zip: ZipFile) {
    this.#zip = zip;
  }

  static async open(source: Source): Promise<Archive> {
    const options = { autoClose: false };
    const zip = await (
      typeof source === 'string'
        ? yauzl.openPromise(source, options)
        : yauzl.fromBufferPromise(Buffer.from(source.buffer, source.byteOffset, source.length), options)
    ).catch(damaged);
    const archive = new Archive(zip);
    try {
      if (zip.entryCount > PARTS_MAX) throw new Error(`more than ${PARTS_MAX} parts`);
      for await (const entry of zip.eachEntry()) archive.#entries.set(entry.fileName.toLowerCase(), entry);
      return archive;
    } catch (cause) {
      archive.close();
      return damaged(cause);
    }
  }

  /** A part as it unpacks. */
  async *text(path: string, bytesMax: number): AsyncGenerator<string> {
    const entry = this.#entries.get(path.toLowerCase());
    if (!entry) damaged(new Error(`no ${path}`));
    // yauzl stops a part that unpacks to more than it declares.
    if (entry.uncompressedSize > bytesMax) {
      throw new TableError(
        'file_too_large',
        `The workbook’s ${path} unpacks to more than ${bytesMax / 2 ** 20} MiB. Split the table, or save it as CSV.`,
      );
    }
    try {
      const stream = await this.#zip.openReadStreamPromise(entry);
      let checksum = 0;
      for await (const chunk of stream.setEncoding('utf8') as AsyncIterable<string>) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      // yauzl leaves this to its caller, and a damaged part can still be well-formed.
      if (checksum !== entry.crc32) throw new Error(`${path} is damaged`);
    } catch (cause) {
      damaged(cause);
    }
  }

  /** Parses a part, pausing after each chunk so that the caller can hand on what it has gathered. */
  async *scan(path: string, bytesMax: number, handlers: XmlHandlers): AsyncGenerator<void> {
    const parser = new SaxesParser({ position: false, xmlns: false } as const);
    const local = (name: string): string => name.slice(name.indexOf(':') + 1);
    let depth = 0;
    let charsSinceTag = 0;
    parser.on('opentag', ({ name, attributes }) => {
      if (++depth > NESTING_MAX) throw new Error('XML nested too deep');
      charsSinceTag = 0;
      handlers.open?.(local(name), attributes);
    });
    parser.on('closetag', ({ name }) => {
      depth -= 1;
      handlers.close?.(local(name));
    });
    parser.on('text', (text) => handlers.text?.(text));
    parser.on('cdata', (text) => handlers.text?.(text));
    try {
      for await (const chunk of this.text(path, bytesMax)) {
        if ((charsSinceTag += chunk.length) > 2 * ROW_SIZE_MAX) throw new Error('a cell larger than 1 MiB');
        parser.write(chunk);
        yield;
      }
      parser.close();
    } catch (cause) {
      damaged(cause);
    }
  }

  /** Parses a part whose content is kept. */
  async read(path: string, handlers: XmlHandlers): Promise<void> {
    const chunks = this.scan(path, HELD_PART_BYTES_MAX, handlers);
    while (!(await chunks.next()).done);
  }

  close(): void {
    this.#zip.close();
  }
}

function damaged(cause: unknown): never {
  if (cause instanceof TableError) throw cause;
  throw new TableError(
    'file_unreadable',
    `The file is not a whole XLSX workbook (${(cause as Error).message}). Save it again as XLSX or CSV.`,
    { cause },
  );
}
