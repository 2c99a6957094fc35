const MIB = 1024 * 1024;

export const FILE_BYTES_MAX = 1024 * MIB;
/** Excel's own limit, with the header. */
export const ROWS_MAX = 1_048_576;
export const ROW_SIZE_MAX = MIB;
export const SHEET_BYTES_MAX = 2048 * MIB;
/** For the parts of a workbook that must be held in memory, chiefly its table of distinct texts. */
export const HELD_PART_BYTES_MAX = 128 * MIB;
export const HEADER_SEARCH_ROWS = 20;

export type TableErrorCode = 'file_unreadable' | 'file_too_large' | 'header_invalid' | 'option_invalid';

/** A fault of the whole file. A fault of one row is a value, and reading goes on. */
export class TableError extends Error {
  override readonly name = 'TableError';
  readonly code: TableErrorCode;

  constructor(code: TableErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function rowTooLarge(row: number): TableError {
  return new TableError(
    'file_too_large',
    `Row ${row} is larger than 1 MiB. Shorten it, or look for a quotation mark that is never closed.`,
  );
}

export function tooManyRows(): TableError {
  return new TableError('file_too_large', 'The table has more than 1,048,576 rows. Split it.');
}
