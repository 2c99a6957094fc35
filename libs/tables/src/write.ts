import { Readable } from 'node:stream';
import type { Column, Format } from './columns.ts';
import { csvLine } from './csv.ts';
import { checkTimezone } from './options.ts';
import { writeTime } from './time.ts';
import { writeList } from './values.ts';
import { writeXlsx, type OutCell } from './xlsx/write.ts';

export interface WriteOptions {
  readonly format: Format;
  readonly columns: readonly Column[];
  readonly timezone: string;
  /** With `zh`, CSV and XLSX take the Chinese aliases of headers and enum values. */
  readonly language?: 'en' | 'zh' | undefined;
}

/** A time is a `Date` or an ISO instant. */
type OutValue = string | number | readonly string[] | boolean | Date | null | undefined;
type OutRow = Readonly<Record<string, OutValue>>;

export const CONTENT_TYPES: Readonly<Record<Format, string>> = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  jsonl: 'application/jsonl',
};

const BATCH_ROWS = 200;

/** The format that a file name's ending asks for. */
export function formatOfName(name: string): Format | undefined {
  return /\.(csv|xlsx|jsonl)$/.exec(name.toLowerCase().replace(/\.ndjson$/, '.jsonl'))?.[1] as Format | undefined;
}

/** The file's bytes. Rows are pulled only as fast as the bytes are taken, and a failure fails the stream. */
export function writeTable(
  rows: AsyncIterable<OutRow> | Iterable<OutRow>,
  { format, columns, timezone, language }: WriteOptions,
): Readable {
  checkTimezone(timezone);
  const label = (name: string, aliases: readonly string[] = []): string =>
    (language === 'zh' && aliases.find((alias) => /\p{sc=Han}/u.test(alias))) || name;
  const headers = columns.map(({ name, aliases }) => label(name, aliases));
  const cellOf = (column: Column, value: OutValue): OutCell => {
    if (value === undefined || value === null || value === '') return '';
    if (typeof value === 'boolean') return label(String(value), [value ? '是' : '否']);
    if (value instanceof Date) return value;
    if (typeof value === 'number') return String(value);
    if (typeof value !== 'string') return column.type === 'text_or_list' ? JSON.stringify(value) : writeList(value);
    if (column.type === 'time') return new Date(value);
    return column.type === 'enum' && Object.hasOwn(column.values, value) ? label(value, column.values[value]) : value;
  };
  const cellsOf = (row: OutRow): OutCell[] => columns.map((column) => cellOf(column, row[column.name]));
  if (format === 'xlsx') return writeXlsx(headers, batches(rows, cellsOf), timezone);

  const names = columns.map(({ name }) => name);
  const lineOf = (row: OutRow): string =>
    format === 'jsonl'
      ? `${JSON.stringify(row, names)}\n`
      : csvLine(cellsOf(row).map((cell) => (cell instanceof Date ? writeTime(cell.getTime(), timezone) : cell)));
  async function* text(): AsyncGenerator<string> {
    // Without the mark, Excel reads the file in the system's code page.
    if (format === 'csv') yield `\uFEFF${csvLine(headers)}`;
    for await (const lines of batches(rows, lineOf)) yield lines.join('');
  }
  return Readable.from(text(), { objectMode: false });
}

async function* batches<Item>(
  rows: AsyncIterable<OutRow> | Iterable<OutRow>,
  convert: (row: OutRow) => Item,
): AsyncGenerator<Item[]> {
  const batch: Item[] = [];
  for await (const row of rows) if (batch.push(convert(row)) === BATCH_ROWS) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
