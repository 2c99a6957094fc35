import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { sql, type Kysely, type SelectQueryBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { ChannelSettings, Pause, Sending } from '@countersign/contracts';
import type { SecretBox } from '@countersign/database';
import { batched } from '@countersign/messaging';
import type { ChannelContext, ChannelError } from '../adapter.ts';
import { ADAPTERS } from '../adapters.ts';
import { chatError } from '../common/causes.ts';
import { SharedState } from './shared-state.ts';
import { CHANNELS_SCHEMA, type ChannelTables } from './tables.ts';
import { turnTaker, type TakeTurn } from './turns.ts';

const TURN_PATIENCE_MS = 5000;

type LiveRow = ChannelTables['channel'] & ChannelTables['sending'];

/** One saved config of a channel, with its secrets open. It never changes. */
export interface ChannelVersion extends Omit<ChannelSettings, 'enabled' | 'owner'> {
  readonly id: string;
  readonly version: number;
  /** True unless an admin entered its addresses. */
  readonly public_only: boolean;
}

export interface CurrentChannel extends ChannelVersion, Readonly<Omit<LiveRow, 'deleted'>> {}

interface Host {
  readonly sql: Kysely<unknown>;
  readonly secrets: () => Promise<SecretBox>;
}

/** Channel configs, which the dispatcher writes and the confirmer reads too. */
export class ChannelStore {
  /** Keeps the calls of all replicas within a platform's limits. */
  readonly takeTurn: TakeTurn;
  /** Like `current`; reads that are made together share a statement. */
  readonly currentOne = batched((ids: string[]) => this.current(ids));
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
  #reads = 0;
  #loads = 0;

  /** Only a service that checks or sends needs `image`. */
  constructor({ sql: db, secrets }: Host, image: ChannelContext<unknown>['image'] = () => Promise.resolve(undefined)) {
    this.#image = image;
    this.#db = (db as Kysely<ChannelTables>).withSchema(CHANNELS_SCHEMA);
    this.#secrets = secrets;
    this.#state = new SharedState(this.#db, secrets);
    this.takeTurn = turnTaker(this.#db);
  }

  get cacheUse(): Sending['config_cache'] {
    const hits = this.#reads - this.#loads;
    return { hits, misses: this.#loads, hit_rate: this.#reads > 0 ? hits / this.#reads : null };
  }

  version(id: string, version: number): Promise<ChannelVersion> {
    this.#reads++;
    return this.#versions.forceFetch(`${id}:${version}`, { context: { id, version } });
  }

  /** A version, with today's secrets if nothing else in its config has changed: the old ones may be revoked. */
  async withCurrentSecrets(saved: ChannelVersion): Promise<ChannelVersion> {
    const current = await this.currentOne(saved.id);
    if (current?.kind !== saved.kind) return saved;
    const { secretFields } = ADAPTERS[saved.kind];
    // A secret address on another host is another server, where a post's id may belong to another post.
    const open = ({ config }: ChannelVersion): object => ({
      ...Object.fromEntries(Object.entries(config).filter(([field]) => !secretFields.includes(field))),
      origin: typeof config.url === 'string' && new URL(config.url).origin,
    });
    // The reach goes with the address.
    const { config, public_only } = current;
    return isDeepStrictEqual(open(current), open(saved)) ? { ...saved, config, public_only } : saved;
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

  async enabledIds(after: string, limit: number): Promise<string[]> {
    const rows = await this.#live()
      .where('enabled', '=', true)
      .where('id', '>', after)
      .orderBy('id')
      .limit(limit)
      .execute();
    return rows.map(({ id }) => id);
  }

  /** Gives the new version's number. */
  async save(
    id: string,
    {
      kind,
      config,
      confirm,
      enabled,
      owner,
      public_only,
    }: Required<ChannelSettings> & Pick<ChannelVersion, 'public_only'>,
  ): Promise<number> {
    const sealed_config = (await this.#secrets()).seal(config);
    const values = { enabled, owner, deleted: false, updated_at: new Date() };
    return this.#db.transaction().execute(async (trx) => {
      const { version } = await trx
        .insertInto('channel')
        .values({ id, version: 1, ...values })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ ...values, version: sql`channel.version + 1` }))
        .returning('version')
        .executeTakeFirstOrThrow();
      await trx
        .insertInto('channel_version')
        .values({ id, version, kind, sealed_config, confirm, public_only })
        .execute();
      return version;
    });
  }

  /** False if there was no such channel. */
  async remove(id: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#db
      .updateTable('channel')
      .set({ deleted: true, paused: null, updated_at: new Date() })
      .where('id', '=', id)
      .where('deleted', '=', false)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0n;
  }

  /** Null ends the pause. */
  async pause(id: string, paused: Pause | null): Promise<void> {
    await this.#db.updateTable('channel').set({ paused }).where('id', '=', id).where('deleted', '=', false).execute();
  }

  sending(): Promise<ChannelTables['sending']> {
    return this.#db.selectFrom('sending').select(['all_paused', 'restored_at']).executeTakeFirstOrThrow();
  }

  /** Null ends the pause. The time of a restore only ever moves forward. */
  async pauseAll(all_paused: Pause | null, restoredAt?: Date): Promise<void> {
    const restored_at = sql<Date | null>`greatest(restored_at, ${restoredAt ?? null}::timestamptz)`;
    await this.#db.updateTable('sending').set({ all_paused, restored_at }).execute();
  }

  /** For a message that is no run, and so has no job to wait in. It waits a few seconds at most, then says why not. */
  async awaitTurnToSend(channel: ChannelVersion): Promise<ChannelError | undefined> {
    const patientUntil = Date.now() + TURN_PATIENCE_MS;
    for (;;) {
      const turnAt = (await this.takeTurn(channel, 'send'))?.getTime();
      if (turnAt === undefined) return undefined;
      const waitMs = Math.max(turnAt - Date.now(), 1);
      if (turnAt > patientUntil) return chatError('rate_limited', 'The channel is at its rate limit.', waitMs);
      await sleep(waitMs);
    }
  }

  /** What an adapter needs to work with this config. */
  contextOf(
    { id, config, public_only }: Pick<ChannelVersion, 'id' | 'config' | 'public_only'>,
    traceparent?: string,
  ): ChannelContext<unknown> {
    return { config, state: this.#state.of(id), image: this.#image, publicOnly: public_only, traceparent };
  }

  #live(): SelectQueryBuilder<ChannelTables, 'channel' | 'sending', LiveRow> {
    return this.#db
      .selectFrom(['channel', 'sending'])
      .selectAll('channel')
      .select(['all_paused', 'restored_at'])
      .where('deleted', '=', false);
  }

  #withConfigs(rows: readonly LiveRow[]): Promise<CurrentChannel[]> {
    return Promise.all(
      rows.map(async ({ deleted: _deleted, ...row }) => ({
        ...(await this.version(row.id, row.version)),
        ...row,
      })),
    );
  }

  async #load(id: string, version: number): Promise<ChannelVersion> {
    this.#loads++;
    const { kind, sealed_config, confirm, public_only } = await this.#db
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
      public_only,
      config: (await this.#secrets()).open(sealed_config) as ChannelVersion['config'],
    };
  }
}
