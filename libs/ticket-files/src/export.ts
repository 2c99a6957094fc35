import { Readable } from 'node:stream';
import type { Page, Ticket } from '@countersign/contracts';
import { writeTable, type WriteOptions } from '@countersign/tables';
import { EXPORTED } from './columns.ts';
import { explained } from './errors.ts';

const PAGE = 1000;

export interface ExportOptions extends Omit<WriteOptions, 'columns'> {
  readonly list: (page: { limit: number; cursor?: string }) => Promise<Page<Ticket>>;
  readonly onProgress?: (done: number) => void;
}

/** The file's bytes, read a page at a time. The first page is read at once, so that a refusal comes before any byte. */
export async function writeTickets({ list, onProgress, ...options }: ExportOptions): Promise<Readable> {
  const first = await list({ limit: PAGE });

  async function* pages(): AsyncGenerator<Ticket[]> {
    for (let page = first, done = 0; ; page = await list({ limit: PAGE, cursor: page.next_cursor })) {
      yield page.items;
      onProgress?.((done += page.items.length));
      if (page.next_cursor === null) return;
    }
  }

  async function* rows(): AsyncGenerator<Omit<Ticket, 'deadlines' | 'run'>> {
    // The ledger makes the next page while this one is written. Pages are bounded in bytes, as a count of rows is not.
    for await (const page of Readable.from(pages(), { highWaterMark: 1 })) yield* page as Ticket[];
  }

  try {
    return writeTable(rows(), { ...options, columns: EXPORTED });
  } catch (error) {
    throw explained(error);
  }
}
