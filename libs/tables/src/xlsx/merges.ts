import { isEmpty, type Cell, type RawRow } from '../cell.ts';
import type { Header } from '../header.ts';
import { ROWS_MAX, SHEET_BYTES_MAX, TableError } from '../limits.ts';
import type { Archive } from './archive.ts';
import { columnOf } from './sheet.ts';

const MERGE = /<(?:\w{1,20}:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})["']/g;
const MERGE_CHARS_MAX = 100;

/** By first row: the cells that reach further down. */
type Merges = ReadonlyMap<number, readonly { readonly column: number; readonly lastRow: number }[]>;

/** A sheet lists its merges after its rows, so they take a pass of their own: a search, far cheaper than a parse. */
export async function readMerges(archive: Archive, path: string, header: Header): Promise<Merges> {
  const merges = new Map<number, { column: number; lastRow: number }[]>();
  let [rest, count] = ['', 0];
  for await (const chunk of archive.text(path, SHEET_BYTES_MAX)) {
    const text = rest + chunk;
    let end = 0;
    for (const { 0: whole, 1: letters = '', 2: first, 3: last, index } of text.includes('mergeCell')
      ? text.matchAll(MERGE)
      : []) {
      end = index + whole.length;
      const [column, firstRow, lastRow] = [columnOf(letters), Number(first), Number(last)];
      if (firstRow <= header.row || lastRow <= firstRow || !header.columns[column]) continue;
      if (++count > ROWS_MAX)
        throw new TableError('file_too_large', 'The sheet has more than 1,048,576 merged cells. Split it.');
      if (!merges.has(firstRow)) merges.set(firstRow, []);
      merges.get(firstRow)?.push({ column, lastRow });
    }
    rest = text.slice(Math.max(end, text.length - MERGE_CHARS_MAX));
  }
  return merges;
}

/** A merged cell shows its value in all its rows, though only the first holds it. An empty row stays empty. */
export async function* fillMerged(rows: AsyncIterable<RawRow>, merges: Merges): AsyncGenerator<RawRow> {
  const latest = new Map<number, { cell: Cell; lastRow: number }>();
  for await (const { row, cells } of rows) {
    for (const { column, lastRow } of merges.get(row) ?? []) latest.set(column, { cell: cells[column], lastRow });
    if (cells.every(isEmpty)) continue;
    const filled = cells.slice();
    for (const [column, { cell, lastRow }] of latest) if (row <= lastRow) filled[column] = cell;
    yield { row, cells: filled };
  }
}
