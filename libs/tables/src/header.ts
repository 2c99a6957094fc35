import { isEmpty, quote, type RawRow } from './cell.ts';
import { columnFinder, type Column } from './columns.ts';
import { HEADER_SEARCH_ROWS, TableError } from './limits.ts';

export interface Header {
  readonly row: number;
  readonly names: readonly string[];
  /** The column at each position, if it is a known one. */
  readonly columns: readonly (Column | undefined)[];
  readonly known: number;
}

/** Of the first rows, the earliest that names the most columns. Titles and notes may stand above it. */
export async function findHeader(
  rows: AsyncIterable<RawRow> | Iterable<RawRow>,
  columns: readonly Column[],
): Promise<Header | undefined> {
  const find = columnFinder(columns);
  let best: Header | undefined;
  let seen = 0;
  for await (const { row, cells } of rows) {
    if (cells.every(isEmpty)) continue;
    const names = Array.from(cells, (cell) => (typeof cell === 'string' ? cell : ''));
    const found = names.map(find);
    const known = new Set(found.filter(Boolean)).size;
    if (!best || known > best.known) best = { row, names, columns: found, known };
    if (++seen === HEADER_SEARCH_ROWS) break;
  }
  return best;
}

export function isComplete(header: Header | undefined, columns: readonly Column[]): boolean {
  return header !== undefined && header.known > 0 && missingFrom(header, columns).length === 0;
}

export function checkHeader(header: Header | undefined, columns: readonly Column[]): Header {
  const refuse = (message: string): TableError => new TableError('header_invalid', message);
  if (!header) throw refuse(`The file is empty. Start it with a row of headers: ${listed(columns)}.`);
  const found = header.names.filter(Boolean).slice(0, 20).map(quote).join(', ');
  if (header.known === 0) {
    throw refuse(
      `None of the first ${HEADER_SEARCH_ROWS} rows is a header; row ${header.row} holds ${found}. Name the columns: ${listed(columns)}.`,
    );
  }
  const missing = missingFrom(header, columns);
  if (missing.length > 0) throw refuse(`The header in row ${header.row} has ${found}. Add ${listed(missing)}.`);
  for (const column of columns) {
    const names = header.names.filter((_, index) => header.columns[index] === column);
    if (names.length > 1)
      throw refuse(`The headers ${names.map(quote).join(' and ')} both mean ${column.name}. Keep one.`);
  }
  return header;
}

function missingFrom(header: Header, columns: readonly Column[]): Column[] {
  return columns.filter((column) => column.required && !header.columns.includes(column));
}

function listed(columns: readonly Column[]): string {
  return columns.map(({ name, aliases }) => (aliases?.length ? `${name} (or ${aliases.join(', ')})` : name)).join(', ');
}
