import type { ChannelStore } from '@countersign/channels';
import { getSending, hasRole, pauseSending, Refusal, resumeSending } from '@countersign/contracts';
import type { Pause, Sending } from '@countersign/contracts';
import { serve, type ServiceCore } from '@countersign/messaging';
import { AFTER_RESTORE, isToCome, PAST_TIME } from './restore.ts';

export function pauseBy(by: string, reason: string | undefined): Pause {
  return { by, at: new Date().toISOString(), reason: reason ?? null };
}

export function serveSending(service: ServiceCore, store: ChannelStore): void {
  async function show(): Promise<Sending> {
    const { all_paused: paused, restored_at } = await store.sending();
    return { paused, restored_at: restored_at?.toISOString() ?? null, config_cache: store.cacheUse };
  }

  serve(service, getSending, show);

  service.gauges.push(async () => {
    const { paused, config_cache } = await show();
    const help = 'Share of reads of channel configs that the cache answered.';
    return [
      { name: 'sending_paused', help: '1 while all sending is paused.', value: paused ? 1 : 0 },
      { name: 'channel_cache_hit_ratio', help, value: config_cache.hit_rate ?? NaN },
    ];
  });

  serve(service, pauseSending, async ({ body: { reason, restored_at } }, { caller }) => {
    if (restored_at && caller.kind !== 'service' && !hasRole(caller, 'admin')) {
      throw new Refusal(403, 'role_required', `restored_at needs the admin role, which ${caller.id} lacks.`);
    }
    if (restored_at && isToCome(restored_at)) throw new Refusal(400, 'invalid_request', `restored_at: ${PAST_TIME}`);
    const pause = pauseBy(caller.id, reason ?? (restored_at && AFTER_RESTORE));
    await store.pauseAll(pause, restored_at ? new Date(restored_at) : undefined);
    return show();
  });

  serve(service, resumeSending, () => store.pauseAll(null).then(show));
}
