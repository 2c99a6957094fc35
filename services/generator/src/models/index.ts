export { serveModels } from './api.ts';
export { ModelFailure, PROVIDER } from './endpoint.ts';
export {
  checkLanguageModel,
  embed,
  modelsOf,
  readyLanguageModel,
  requireModel,
  type ReadyLanguageModel,
} from './ready.ts';
export { modelMigrations } from './tables.ts';
export { recordUsage, tokensUsedToday } from './usage.ts';
