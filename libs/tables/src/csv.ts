import { pipeline } from 'node:stream';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { FORMULA_LIKE, Problem, quote, type Cell, type RawRow } from './cell.ts';
import type { Column } from './columns.ts';
import { findHeader, type Header } from './header.ts';
import { HEADER_SEARCH_ROWS, ROW_SIZE_MAX, rowTooLarge, TableError } from './limits.ts';

const DELIMITERS = [',', ';', '\t', '|', '，', '；'];
/** How Excel and WPS save a number of 12 digits or more, whose other digits are then lost. */
const SHORTENED = /^'*\d(?:[.,]\d+)?E\+\d\d$/;
/** How systems write a code so that a spreadsheet keeps its zeros and digits. */
const AS_TEXT = /^="([^"]*)"$/;
const OPTIONS: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true, // Outside quotes only.
  max_record_size: ROW_SIZE_MAX,
};

/** The delimiter is the one under which a row names the most columns. */
export async function findCsvHeader(
  head: string,
  columns: readonly Column[],
): Promise<{ delimiter: string; header: Header | undefined }> {
  let best: { delimiter: string; header: Header | undefined } = { delimiter: ',', header: undefined };
  for (const delimiter of DELIMITERS) {
    // The head may end inside a row, and a wrong delimiter may misread quotes. Reading the file reports real faults.
    const records = parseAll(head, {
      ...OPTIONS,
      delimiter,
      skip_records_with_error: true,
      to: 10 * HEADER_SEARCH_ROWS,
    });
    const header = await findHeader(
      records.map((cells, index) => ({ row: index + 1, cells })),
      columns,
    );
    if (header && header.known > (best.header?.known ?? -1)) best = { delimiter, header };
  }
  return best;
}

export async function* readCsv(text: AsyncIterable<string>, delimiter: string): AsyncGenerator<RawRow> {
  // A failure of either stream surfaces in the loop below.
  const parser = pipeline(text, parse({ ...OPTIONS, delimiter }), () => undefined);
  let row = 0;
  try {
    for await (const cells of parser as AsyncIterable<string[]>) yield { row: ++row, cells: cells.map(cellOf) };
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const at = parser.info.records + 1;
    if (cause.code === 'CSV_MAX_RECORD_SIZE') throw rowTooLarge(at);
    throw new TableError(
      'file_unreadable',
      `Row ${at} has a stray or unclosed quotation mark. Put the whole cell in quotes, and double those inside it.`,
      { cause },
    );
  }
}

/** One line of CSV. An apostrophe keeps a spreadsheet from running text, and reading takes it off again. */
export function csvLine(cells: readonly string[]): string {
  const written = cells.map((cell) => {
    const text = needsGuard(cell) ? `'${cell}` : cell;
    // Where Excel splits on semicolons or tabs, a bare one could start a new cell.
    return /[",;\t\r\n]/.test(text) || text !== text.trim() ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${written.join(',')}\r\n`;
}

function needsGuard(text: string): boolean {
  return FORMULA_LIKE.test(text) || SHORTENED.test(text);
}

function cellOf(text: string): Cell {
  if (text.startsWith("'")) return needsGuard(text) ? text.slice(1) : text;
  if (text.startsWith('=')) return AS_TEXT.exec(text)?.[1] ?? text;
  if (!SHORTENED.test(text)) return text;
  return new Problem(
    `${quote(text)} is a long number that a spreadsheet has shortened. Store it as text, and type it again. If it is meant as it stands, put ' before it.`,
  );
}
