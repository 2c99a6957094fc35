export * from './extracted.ts';
export * from './read-document.ts';
