export type { Column, Format, Values } from './columns.ts';
export { FILE_BYTES_MAX, ROWS_MAX, TableError, type TableErrorCode } from './limits.ts';
export { openTable, type CellError, type ReadOptions, type Row, type Table } from './read.ts';
export { CONTENT_TYPES, formatOfName, writeTable, type WriteOptions } from './write.ts';
export { encodingOf } from './source.ts';
