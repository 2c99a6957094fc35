export { DatabaseOutage } from './database-outage.ts';
export { notifyRoutes, wakeNotifier } from './notifier.ts';
export { noteRouteHealth, sendThrough, sendTo } from './route-sending.ts';
export { passMs, readRules } from './rules.ts';
export { silentService } from './silent-service.ts';
export { raiseAlerts, resolveAlerts, SILENCED_UNTIL, type NewAlert } from './store.ts';
export { alertMigrations, ALERTS_SCHEMA, type AlertRow, type AlertTables, type RouteRow } from './tables.ts';
export { digestPost, percent, testPost } from './wording.ts';
export { matches } from './owed.ts';
