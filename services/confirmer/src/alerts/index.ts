import { sql } from 'kysely';
import { notifyRoutes } from '@countersign/alerts';
import type { ChannelStore } from '@countersign/channels';
import { retain, waitOut } from '@countersign/messaging';
import type { Confirmer } from '../tables.ts';
import { serveAlerts } from './api.ts';
import { exposeGauges } from './gauges.ts';
import { takeNotices } from './notices.ts';
import { serveRoutes } from './routes.ts';
import { alertOnRuns } from './runs.ts';
import { serveSilences } from './silences.ts';
import { watch } from './watch.ts';

export async function startAlerts(service: Confirmer, store: ChannelStore): Promise<void> {
  const { db, log } = service;
  alertOnRuns(service);
  takeNotices(service);
  watch(service, store);
  notifyRoutes(service, store);
  serveAlerts(service);
  serveSilences(service);
  serveRoutes(service, store);
  exposeGauges(service);
  retain(service, 'alerts', (cutoff) =>
    sql`with alerts as (delete from alerts.alert where resolved_at < ${cutoff}),
      silences as (delete from alerts.silence where until < ${cutoff})
      delete from alert_notice where at < ${cutoff}`.execute(db),
  );
  if (!(await waitOut(service, () => db.selectFrom('alerts.route').select('id').executeTakeFirst()))) {
    log.warn('No alert route is set, so nobody is told of a lost post. Add alert_routes with `countersign apply`');
  }
}
