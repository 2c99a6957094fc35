import { alertMigrations, ALERTS_SCHEMA } from '@countersign/alerts';
import { channelMigrations, CHANNELS_SCHEMA, ChannelStore } from '@countersign/channels';
import type { ServiceDefinition } from '@countersign/messaging';
import { serveChannels } from './channels/api.ts';
import { LiveCheck } from './channels/check.ts';
import { readImage } from './channels/images.ts';
import { serveRendering } from './channels/rendering.ts';
import { pauseIfRestored } from './channels/restore.ts';
import { serveSending } from './channels/sending.ts';
import { serveTestMessages } from './channels/test-message.ts';
import { deliver } from './delivery/deliver.ts';
import { releaseHeldRuns } from './delivery/held-runs.ts';
import { lookUpAfterRestore } from './delivery/restored.ts';
import { forgetOldPosts } from './delivery/retention.ts';
import { serveRetries } from './delivery/retry.ts';
import { serveHealth } from './health/api.ts';
import { patrolChannels } from './health/patrol.ts';
import { HealthRecord } from './health/record.ts';
import { serveRotation } from './rotate-secrets.ts';
import { migrations, type Tables } from './tables.ts';
import { watchConfirmer } from './watch-confirmer.ts';

export { PAUSE_AFTER_RESTORE } from './channels/restore.ts';

export const dispatcher: ServiceDefinition<Tables> = {
  name: 'dispatcher',
  schema: 'dispatcher',
  migrations,
  sharedSchemas: { [CHANNELS_SCHEMA]: channelMigrations, [ALERTS_SCHEMA]: alertMigrations },
  async start(service) {
    await service.secrets(); // A missing key should stop the start, not the first send.
    const store = new ChannelStore(service, (sha256) => readImage(service, sha256));
    await pauseIfRestored(service, store);
    const check = new LiveCheck(store);
    const health = new HealthRecord(service);
    serveChannels(service, store, check, health);
    serveHealth(service, store, check, health);
    patrolChannels(service, store, check, health);
    serveSending(service, store);
    serveTestMessages(service, store);
    serveRotation(service);
    serveRetries(service, store);
    releaseHeldRuns(service, store);
    lookUpAfterRestore(service, store);
    forgetOldPosts(service);
    serveRendering(service, store);
    deliver(service, store);
    watchConfirmer(service, store);
  },
};
