import type { ServiceDefinition } from '@countersign/messaging';
import { serveSchedules } from './api.ts';
import { serveBackfill } from './backfill.ts';
import { watchCalendar } from './calendar-watch.ts';
import { SCHEDULE_CHANGED } from './change.ts';
import { serveComingSlots } from './coming.ts';
import { serveExport } from './content-calendar/export.ts';
import { serveImport } from './content-calendar/import.ts';
import { keepConfirmerInformed } from './handover/books.ts';
import { handOverRuns } from './handover/runs.ts';
import { handOverTickets } from './handover/tickets.ts';
import { serveHistory } from './history.ts';
import { serveSkips } from './skips.ts';
import { migrations, type Tables } from './tables.ts';
import { tick } from './tick.ts';

export const scheduler: ServiceDefinition<Tables> = {
  name: 'scheduler',
  schema: 'scheduler',
  migrations,
  start(service) {
    handOverRuns(service);
    handOverTickets(service);
    keepConfirmerInformed(service);
    service.signals.on(SCHEDULE_CHANGED, tick(service).wake);
    watchCalendar(service);
    serveSchedules(service);
    serveComingSlots(service);
    serveHistory(service);
    serveSkips(service);
    serveBackfill(service);
    serveImport(service);
    serveExport(service);
  },
};
