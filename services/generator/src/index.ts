import type { ServiceDefinition } from '@countersign/messaging';
import { serveContent } from './content/api.ts';
import { serveContentCheck } from './content/check.ts';
import type { Workshop } from './content/compose.ts';
import { serveDryRun } from './content/dry-run.ts';
import { scheduleFinder } from './content/schedules.ts';
import { serveTicketTexts } from './content/ticket-texts.ts';
import { imageMigrations, serveImages } from './images/index.ts';
import { knowledgeMigrations, serveKnowledge } from './knowledge/index.ts';
import { modelMigrations, serveModels } from './models/index.ts';
import { serveReviews } from './review/api.ts';
import { serveEdits } from './review/edit.ts';
import { followReviews } from './review/follow.ts';
import { writeAhead } from './slots/ahead.ts';
import { answerRuns } from './slots/answers.ts';
import { takeRuns } from './slots/intake.ts';
import { runWriters } from './slots/writer.ts';
import { contentMigrations, type Tables } from './tables.ts';
import { serveToolServers, toolMigrations } from './tools/index.ts';

export const generator: ServiceDefinition<Tables> = {
  name: 'generator',
  schema: 'generator',
  migrations: {
    ...contentMigrations,
    ...modelMigrations,
    ...knowledgeMigrations,
    ...toolMigrations,
    ...imageMigrations,
  },
  start(service) {
    const workshop: Workshop = { service, library: serveKnowledge(service), findSchedule: scheduleFinder(service) };
    serveModels(service);
    serveToolServers(service);
    serveImages(service);

    serveContentCheck(service);
    serveDryRun(workshop);
    serveContent(workshop);
    serveTicketTexts(workshop);

    takeRuns(workshop);
    writeAhead(service);
    runWriters(workshop);
    answerRuns(service);

    followReviews(workshop);
    serveReviews(service);
    serveEdits(workshop);
  },
};
