import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { SecretBox } from '@countersign/database';
import type { ChannelState } from '../adapter.ts';
import type { ChannelTables } from './tables.ts';

type Make = Parameters<ChannelState['remember']>[1];

/** Access tokens and the like: in memory, then in PostgreSQL, and only then from the platform, once per process. */
export class SharedState {
  readonly #db: Kysely<ChannelTables>;
  readonly #secrets: () => Promise<SecretBox>;
  readonly #values = new LRUCache<string, string>({ max: 5000 });
  readonly #renewals = new Map<string, Promise<string>>();

  constructor(db: Kysely<ChannelTables>, secrets: () => Promise<SecretBox>) {
    this.#db = db;
    this.#secrets = secrets;
  }

  of(channel: string): ChannelState {
    return {
      remember: (name, make, stale) => {
        const key = `${channel}:${name}`;
        const value = this.#values.get(key);
        if (value !== undefined && value !== stale) return Promise.resolve(value);
        const renewalKey = `${key}:${stale ?? ''}`;
        const renewal =
          this.#renewals.get(renewalKey) ??
          this.#renew(channel, name, make, stale)
            .then(({ value: next, ttlMs }) => {
              this.#values.set(key, next, { ttl: Math.max(Math.floor(ttlMs), 1) });
              return next;
            })
            .finally(() => this.#renewals.delete(renewalKey));
        this.#renewals.set(renewalKey, renewal);
        return renewal;
      },
    };
  }

  async #renew(channel: string, name: string, make: Make, stale: string | undefined): ReturnType<Make> {
    const box = await this.#secrets();
    const row = await this.#db
      .selectFrom('channel_state')
      .selectAll()
      .where('channel', '=', channel)
      .where('name', '=', name)
      .where('expires_at', '>', new Date())
      .executeTakeFirst();
    const stored = row && { value: String(box.open(row.sealed_value)), ttlMs: row.expires_at.getTime() - Date.now() };
    if (stored && stored.value !== stale) return stored;

    const made = await make();
    const values = { sealed_value: box.seal(made.value), expires_at: new Date(Date.now() + made.ttlMs) };
    await this.#db
      .insertInto('channel_state')
      .values({ channel, name, ...values })
      .onConflict((conflict) => conflict.columns(['channel', 'name']).doUpdateSet(values))
      .execute();
    return made;
  }
}
