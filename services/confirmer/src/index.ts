import { channelMigrations, CHANNELS_SCHEMA, ChannelStore } from '@countersign/channels';
import type { ServiceDefinition } from '@countersign/messaging';
import { serveAlerts } from './alerts/api.ts';
import { alertOnRuns } from './alerts/runs.ts';
import { auditDueRuns } from './books/audit.ts';
import { serveStats } from './books/stats.ts';
import { copyTerms } from './books/terms.ts';
import { confirmRuns } from './confirm/confirm.ts';
import { migrations, type Tables } from './tables.ts';

export const confirmer: ServiceDefinition<Tables> = {
  name: 'confirmer',
  schema: 'confirmer',
  migrations,
  sharedSchemas: { [CHANNELS_SCHEMA]: channelMigrations },
  async start(service) {
    await service.secrets(); // A missing key should stop the start, not the first look-up.
    confirmRuns(service, new ChannelStore(service));
    copyTerms(service);
    auditDueRuns(service);
    serveStats(service);
    alertOnRuns(service);
    serveAlerts(service);
  },
};
