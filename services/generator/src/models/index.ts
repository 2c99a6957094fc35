export { serveModels } from './api.ts';
export { ModelFailure } from './endpoint.ts';
export { embed, modelsOf, readyLanguageModel, requireModel, type ReadyLanguageModel } from './ready.ts';
export { modelMigrations } from './tables.ts';
