import { LRUCache } from 'lru-cache';
import type { ChannelState } from './adapter.ts';

const VALUES_MAX = 10_000;

/** State that a process keeps for itself. Losing it costs a token call or an upload. */
export function stateInMemory(): ChannelState {
  const values = new LRUCache<string, string>({ max: VALUES_MAX });
  return {
    async remember(name, make, stale) {
      const known = values.get(name);
      if (known !== undefined && known !== stale) return known;
      const { value, ttlMs } = await make();
      // To the cache, 0 means for ever.
      values.set(name, value, { ttl: Math.max(Math.ceil(ttlMs), 1) });
      return value;
    },
  };
}
