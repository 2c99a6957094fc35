import { z } from 'zod';
import type { ChannelStore } from '@countersign/channels';
import { checkChannel, listChannelChecks, readCursor, Refusal, toPage } from '@countersign/contracts';
import { serve } from '@countersign/messaging';
import type { LiveCheck } from '../channels/check.ts';
import { findChannel } from '../channels/find.ts';
import type { Dispatcher } from '../tables.ts';
import type { HealthRecord } from './record.ts';
import { viewHealth } from './rules.ts';

export function serveHealth(service: Dispatcher, store: ChannelStore, check: LiveCheck, record: HealthRecord): void {
  serve(service, checkChannel, async ({ params: { id } }) => {
    const channel = await findChannel(store, id);
    if (!channel.enabled) {
      throw new Refusal(409, 'channel_not_configured', `The channel "${id}" is disabled. Enabling it checks it.`);
    }
    const result = await check.now(channel);
    const { health, wouldFail } = await record.add({
      channel: id,
      version: channel.version,
      occasion: 'request',
      result,
    });
    return { ...viewHealth(health), would_fail: wouldFail };
  });

  serve(service, listChannelChecks, async ({ params: { id }, query: { limit, cursor } }) => {
    await findChannel(store, id);
    const rows = await service.db
      .selectFrom('channel_check')
      .selectAll()
      .where('channel', '=', id)
      .where('id', '<', readCursor(cursor, z.number().int()) ?? Number.MAX_SAFE_INTEGER)
      .orderBy('id', 'desc')
      .limit(limit + 1)
      .execute();
    return toPage(
      rows,
      limit,
      ({ result }) => result,
      (row) => row.id,
    );
  });
}
