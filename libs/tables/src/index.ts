export type { Column, Format, Values } from './columns.ts';
export { ROWS_MAX, TableError } from './limits.ts';
export { openTable, type ReadOptions, type Row, type Table } from './read.ts';
export { CONTENT_TYPES, formatOfName, writeTable, type WriteOptions } from './write.ts';
export { encodingOf } from './source.ts';
