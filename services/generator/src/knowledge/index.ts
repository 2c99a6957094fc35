export { serveKnowledge } from './api.ts';
export { requireCollections } from './collections.ts';
export type { Library, Sources } from './search.ts';
export { knowledgeMigrations } from './tables.ts';
