import { alertMigrations, ALERTS_SCHEMA } from '@countersign/alerts';
import { channelMigrations, CHANNELS_SCHEMA, ChannelStore } from '@countersign/channels';
import type { ServiceDefinition } from '@countersign/messaging';
import { startAlerts } from './alerts/index.ts';
import { auditDueRuns } from './books/audit.ts';
import { serveStats } from './books/stats.ts';
import { copyTerms } from './books/terms.ts';
import { serveAttestation } from './confirm/attest.ts';
import { serveCallbacks } from './confirm/callbacks.ts';
import { confirmRuns } from './confirm/confirm.ts';
import { serveExplanations } from './explain/api.ts';
import { migrations, type Tables } from './tables.ts';

export const confirmer: ServiceDefinition<Tables> = {
  name: 'confirmer',
  schema: 'confirmer',
  migrations,
  sharedSchemas: { [CHANNELS_SCHEMA]: channelMigrations, [ALERTS_SCHEMA]: alertMigrations },
  async start(service) {
    await service.secrets(); // A missing key should stop the start, not the first look-up.
    const store = new ChannelStore(service);
    confirmRuns(service, store);
    serveCallbacks(service, store);
    serveAttestation(service);
    copyTerms(service);
    auditDueRuns(service);
    serveStats(service);
    serveExplanations(service);
    await startAlerts(service, store);
  },
};
