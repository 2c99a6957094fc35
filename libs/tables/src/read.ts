import { isEmpty, Problem, type Cell, type RawRow } from './cell.ts';
import { columnFinder, type Column, type Format, type Value, type Values } from './columns.ts';
import { findCsvHeader, readCsv } from './csv.ts';
import { checkHeader, findHeader, type Header } from './header.ts';
import { firstRecord, readJsonLines, type JsonLine } from './jsonl.ts';
import { ROWS_MAX, TableError, tooManyRows } from './limits.ts';
import { checkTimezone } from './options.ts';
import { encodingOf, headOf, textOf, type Source } from './source.ts';
import { cellReader } from './values.ts';
import { openXlsx } from './xlsx/read.ts';

export interface ReadOptions<Columns extends readonly Column[]> {
  readonly columns: Columns;
  /** For times that name no offset. */
  readonly timezone: string;
  /** Settles dates such as 03/04/2027, which are otherwise errors. */
  readonly dateOrder?: 'dmy' | 'mdy' | undefined;
  /** Needed only where several sheets have the columns. */
  readonly sheet?: string | undefined;
}

export interface CellError {
  /** Absent where the row as a whole is at fault. */
  readonly column?: string;
  /** Whole, with the row and the column. */
  readonly message: string;
}

export type Row<RowValues> =
  | { readonly ok: true; readonly row: number; readonly values: RowValues }
  | { readonly ok: false; readonly row: number; readonly errors: readonly CellError[] };

export interface Table<RowValues> {
  readonly format: Format;
  /** Headers that mean no column; tell the user, since one may be a typo. For JSON Lines it fills as rows are read. */
  readonly ignoredHeaders: ReadonlySet<string>;
  /** Can be read once. Throws a `TableError` where the rest of the file cannot be read. */
  readonly rows: AsyncIterable<Row<RowValues>>;
}

const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';
const REMEMBERED_KEYS_MAX = 1000;

/** Opens CSV, XLSX or JSON Lines, told apart by content. Throws a `TableError` on a fault of the whole file. */
export async function openTable<const Columns extends readonly Column[]>(
  source: Source,
  options: ReadOptions<Columns>,
): Promise<Table<Values<Columns>>> {
  const { columns } = options;
  checkTimezone(options.timezone);
  const head = await headOf(source);
  const signature = head.toString('hex', 0, 4);
  if (signature === OLD_OFFICE) {
    throw new TableError(
      'file_unreadable',
      'This is an old .xls workbook, or one with a password. Save it as XLSX without a password.',
    );
  }
  const fromGrid = (
    format: Format,
    found: Header | undefined,
    rows: AsyncIterable<RawRow>,
    dayShift = 0,
  ): Table<Values<Columns>> => {
    const header = checkHeader(found, columns);
    const ignoredHeaders = new Set(header.names.filter((name, index) => name && !header.columns[index]));
    return { format, ignoredHeaders, rows: gridRows(rows, header, format, columns, rowReader(options, dayShift)) };
  };
  if (signature === ZIP) {
    const { header, rows, dayShift } = await openXlsx(source, columns, options.sheet);
    return fromGrid('xlsx', header, rows, dayShift);
  }

  const encoding = encodingOf(head);
  const start = new TextDecoder(encoding).decode(head);
  const text = textOf(source, encoding);
  if (/^\s*\[\s*\{/.test(start))
    throw new TableError('file_unreadable', 'This is a JSON array. Write JSON Lines: one object on each line.');
  if (firstRecord(start).startsWith('{')) {
    const ignoredHeaders = new Set<string>();
    return {
      format: 'jsonl',
      ignoredHeaders,
      rows: jsonRows(readJsonLines(text), columns, ignoredHeaders, rowReader(options)),
    };
  }
  const { header, delimiter } = await findCsvHeader(start, columns);
  // A stray quotation mark can hide the header, and only a real reading names that cause.
  const found = header?.known ? header : await findHeader(readCsv(textOf(source, encoding), delimiter), columns);
  return fromGrid('csv', found, readCsv(text, delimiter));
}

/** Takes a row's cells in the order of the columns. */
type RowReader<RowValues> = (row: number, cells: readonly Cell[]) => Row<RowValues>;

function rowReader<Columns extends readonly Column[]>(
  { columns, timezone, dateOrder }: ReadOptions<Columns>,
  dayShift = 0,
): RowReader<Values<Columns>> {
  const readers = columns.map((column, index) => ({
    column,
    index,
    read: cellReader(column, { timezone, dateOrder, dayShift }),
  }));
  return (row, cells) => {
    const values: Record<string, Value> = {};
    const errors: CellError[] = [];
    for (const { column, index, read } of readers) {
      const value = read(cells[index]) ?? (column.required ? new Problem('it is empty. Fill it in.') : undefined);
      if (value instanceof Problem)
        errors.push({ column: column.name, message: `Row ${row}, ${column.name}: ${value.message}` });
      else if (value !== undefined) values[column.name] = value;
    }
    return errors.length > 0 ? { ok: false, row, errors } : { ok: true, row, values: values as Values<Columns> };
  };
}

async function* gridRows<RowValues>(
  rows: AsyncIterable<RawRow>,
  header: Header,
  format: Format,
  columns: readonly Column[],
  toRow: RowReader<RowValues>,
): AsyncGenerator<Row<RowValues>> {
  const positions = columns.map((column) => header.columns.indexOf(column));
  const width = header.names.length;
  for await (const { row, cells } of rows) {
    if (row <= header.row || cells.every(isEmpty)) continue;
    if (row > ROWS_MAX) throw tooManyRows();
    // The fence that closes a table copied from a chat.
    if (format === 'csv' && cells.length === 1 && cells[0] === '```') continue;
    // Files that were joined end to end repeat their header.
    if (header.known > 1 && header.names.every((name, index) => (cells[index] ?? '') === name)) continue;
    if (format === 'csv' && !cells.slice(width).every(isEmpty)) {
      yield rowError(
        row,
        `it has ${cells.length} cells, and the header ${width}. Put quotes around text that holds the separator.`,
      );
    } else {
      yield toRow(
        row,
        positions.map((position) => cells[position]),
      );
    }
  }
}

async function* jsonRows<RowValues>(
  lines: AsyncIterable<JsonLine>,
  columns: readonly Column[],
  ignored: Set<string>,
  toRow: RowReader<RowValues>,
): AsyncGenerator<Row<RowValues>> {
  const find = columnFinder(columns);
  const positions = new Map<string, number>();
  const positionOf = (key: string): number => {
    let position = positions.get(key);
    if (position !== undefined) return position;
    const column = find(key);
    position = column ? columns.indexOf(column) : -1;
    if (positions.size < REMEMBERED_KEYS_MAX) {
      positions.set(key, position);
      if (!column) ignored.add(key);
    }
    return position;
  };
  for await (const { row, fields } of lines) {
    if (row > ROWS_MAX) throw tooManyRows();
    if (fields instanceof Problem) {
      yield rowError(row, fields.message);
      continue;
    }
    const cells: Cell[] = [];
    for (const [key, cell] of fields) {
      const position = positionOf(key);
      if (position >= 0)
        cells[position] = position in cells ? new Problem('two fields mean this column. Keep one.') : cell;
    }
    yield toRow(row, cells);
  }
}

function rowError(row: number, message: string): Row<never> {
  return { ok: false, row, errors: [{ message: `Row ${row}: ${message}` }] };
}
