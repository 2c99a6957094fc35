import { alertMigrations, ALERTS_SCHEMA } from '@countersign/alerts';
import { channelMigrations, CHANNELS_SCHEMA, ChannelStore } from '@countersign/channels';
import type { ServiceDefinition } from '@countersign/messaging';
import { serveChannels } from './channels/api.ts';
import { readImage, serveRendering } from './channels/content.ts';
import { deliver } from './delivery/deliver.ts';
import { migrations, type Tables } from './tables.ts';
import { watchConfirmer } from './watch-confirmer.ts';

export const dispatcher: ServiceDefinition<Tables> = {
  name: 'dispatcher',
  schema: 'dispatcher',
  migrations,
  sharedSchemas: { [CHANNELS_SCHEMA]: channelMigrations, [ALERTS_SCHEMA]: alertMigrations },
  async start(service) {
    await service.secrets(); // A missing key should stop the start, not the first send.
    const store = new ChannelStore(service, (sha256) => readImage(service, sha256));
    serveChannels(service, store);
    serveRendering(service, store);
    deliver(service, store);
    watchConfirmer(service, store);
  },
};
