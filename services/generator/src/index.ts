import type { ServiceDefinition } from '@countersign/messaging';
import { contentMigrations, type Tables } from './content/tables.ts';
import { writeContent } from './content/write.ts';
import { knowledgeMigrations, serveKnowledge } from './knowledge/index.ts';
import { modelMigrations, serveModels } from './models/index.ts';

export const generator: ServiceDefinition<Tables> = {
  name: 'generator',
  schema: 'generator',
  migrations: { ...contentMigrations, ...modelMigrations, ...knowledgeMigrations },
  start(service) {
    serveModels(service);
    serveKnowledge(service);
    writeContent(service);
  },
};
