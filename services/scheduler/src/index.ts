import type { ServiceDefinition } from '@countersign/messaging';
import { serveSchedules } from './api.ts';
import { runDispatchJobs } from './fire.ts';
import { migrations, type Tables } from './tables.ts';
import { tick } from './tick.ts';

export const scheduler: ServiceDefinition<Tables> = {
  name: 'scheduler',
  schema: 'scheduler',
  migrations,
  start(service) {
    runDispatchJobs(service);
    serveSchedules(service, tick(service));
  },
};
