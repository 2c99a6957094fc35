import { z } from 'zod';
import type { ChannelStore } from '@countersign/channels';
import { checkChannel, listChannelChecks } from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve } from '@countersign/messaging';
import type { LiveCheck } from '../channels/check.ts';
import { findChannel, findEnabledChannel } from '../channels/find.ts';
import type { Dispatcher } from '../tables.ts';
import type { HealthRecord } from './record.ts';
import { viewHealth } from './rules.ts';

export function serveHealth(service: Dispatcher, store: ChannelStore, check: LiveCheck, record: HealthRecord): void {
  serve(service, checkChannel, async ({ params: { id } }) => {
    const channel = await findEnabledChannel(store, id);
    const result = await check.now(channel);
    const { health, wouldFail } = await record.add({
      channel: id,
      version: channel.version,
      occasion: 'request',
      result,
    });
    return { ...viewHealth(health), would_fail: wouldFail };
  });

  serve(service, listChannelChecks, async ({ params: { id }, query }) => {
    await findChannel(store, id);
    const checks = service.db.selectFrom('channel_check').selectAll().where('channel', '=', id);
    return selectPage(checks, query, { by: { id: z.int() }, direction: 'desc', view: ({ result }) => result });
  });
}
