export { CONTENT_TYPES } from '@countersign/tables';
export { writeTickets } from './export.ts';
export { importTickets } from './import.ts';
