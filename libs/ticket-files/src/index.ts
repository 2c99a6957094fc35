export { CONTENT_TYPES } from '@countersign/tables';
export { writeTickets, type ExportOptions } from './export.ts';
export { importTickets, type ImportOptions } from './import.ts';
