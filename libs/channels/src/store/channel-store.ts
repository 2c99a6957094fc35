import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { ChannelSettings } from '@countersign/contracts';
import type { SecretBox } from '@countersign/database';
import type { ChannelContext } from '../adapter.ts';
import { SharedState } from './shared-state.ts';
import { CHANNELS_SCHEMA, type ChannelTables } from './tables.ts';

/** One saved config of a channel, with its secrets open. It never changes. */
export interface ChannelVersion extends Omit<ChannelSettings, 'enabled'> {
  readonly id: string;
  readonly version: number;
}

export interface CurrentChannel extends ChannelVersion {
  readonly enabled: boolean;
  readonly updated_at: Date;
}

interface Host {
  readonly sql: Kysely<unknown>;
  readonly secrets: () => Promise<SecretBox>;
}

/** Channel configs, which the dispatcher writes and the confirmer reads too. */
export class ChannelStore {
  readonly #db: Kysely<ChannelTables>;
  readonly #secrets: Host['secrets'];
  readonly #state: SharedState;
  readonly #image: ChannelContext<unknown>['image'];
  /** Keyed by version, so an edit needs no message to make an entry obsolete. */
  readonly #versions = new LRUCache<string, ChannelVersion, { id: string; version: number }>({
    max: 2000,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.#load(context.id, context.version),
  });

  /** Only a service that checks or sends needs `image`. */
  constructor({ sql: db, secrets }: Host, image: ChannelContext<unknown>['image'] = () => Promise.resolve(undefined)) {
    this.#image = image;
    this.#db = (db as Kysely<ChannelTables>).withSchema(CHANNELS_SCHEMA);
    this.#secrets = secrets;
    this.#state = new SharedState(this.#db, secrets);
  }

  version(id: string, version: number): Promise<ChannelVersion> {
    return this.#versions.forceFetch(`${id}:${version}`, { context: { id, version } });
  }

  /** Always asks the database, so that a channel which was just disabled sends nothing more. */
  async current(ids: readonly string[]): Promise<(CurrentChannel | undefined)[]> {
    const rows = await this.#live()
      .where('id', '=', sql<string>`any(${[...new Set(ids)]}::text[])`)
      .execute();
    const byId = new Map((await this.#withConfigs(rows)).map((channel) => [channel.id, channel]));
    return ids.map((id) => byId.get(id));
  }

  async list(after: string, limit: number): Promise<CurrentChannel[]> {
    return this.#withConfigs(await this.#live().where('id', '>', after).orderBy('id').limit(limit).execute());
  }

  async save(id: string, { kind, config, confirm, enabled }: ChannelSettings): Promise<CurrentChannel> {
    const sealed_config = (await this.#secrets()).seal(config);
    const values = { enabled, deleted: false, updated_at: new Date() };
    return this.#db.transaction().execute(async (trx) => {
      const { version } = await trx
        .insertInto('channel')
        .values({ id, version: 1, ...values })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ ...values, version: sql`channel.version + 1` }))
        .returning('version')
        .executeTakeFirstOrThrow();
      await trx.insertInto('channel_version').values({ id, version, kind, sealed_config, confirm }).execute();
      return { id, version, kind, config, confirm, enabled, updated_at: values.updated_at };
    });
  }

  /** False if there was no such channel. */
  async remove(id: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#db
      .updateTable('channel')
      .set({ deleted: true, updated_at: new Date() })
      .where('id', '=', id)
      .where('deleted', '=', false)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  /** What an adapter needs to work with this config. */
  contextOf({ id, config }: Pick<ChannelVersion, 'id' | 'config'>, traceparent?: string): ChannelContext<unknown> {
    return { config, state: this.#state.of(id), image: this.#image, traceparent };
  }

  #live(): SelectQueryBuilder<ChannelTables, 'channel', ChannelTables['channel']> {
    return this.#db.selectFrom('channel').selectAll().where('deleted', '=', false);
  }

  #withConfigs(rows: readonly ChannelTables['channel'][]): Promise<CurrentChannel[]> {
    return Promise.all(
      rows.map(async ({ id, version, enabled, updated_at }) => ({
        ...(await this.version(id, version)),
        enabled,
        updated_at,
      })),
    );
  }

  async #load(id: string, version: number): Promise<ChannelVersion> {
    const { kind, sealed_config, confirm } = await this.#db
      .selectFrom('channel_version')
      .selectAll()
      .where('id', '=', id)
      .where('version', '=', version)
      .executeTakeFirstOrThrow();
    return {
      id,
      version,
      kind,
      confirm,
      config: (await this.#secrets()).open(sealed_config) as ChannelVersion['config'],
    };
  }
}
