import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import { requireCollection } from './collections.ts';
import { withoutPassages, type LiveSegment } from './keyword-rank.ts';
import { decodeSegment, type Segment } from './segment.ts';
import type { CollectionRow, KnowledgeTables } from './tables.ts';
import { unpackVector, type PassageVector } from './vector-rank.ts';

const KEPT_UNUSED_MS = 60 * 60_000;

type Db = Kysely<KnowledgeTables>;

interface Listed {
  readonly id: number;
  readonly first_passage: number;
  readonly last_passage: number;
  readonly removed: readonly number[];
  readonly vectors_version: number;
}

interface LoadedSegment extends LiveSegment {
  readonly listed: Listed;
  /** Of the passages that remain. */
  readonly vectors: readonly PassageVector[];
}

/** A collection's index as of one commit. */
export interface Snapshot {
  readonly collection: CollectionRow;
  readonly segments: readonly LoadedSegment[];
}

interface Held {
  snapshot?: Snapshot;
  loading?: Promise<Snapshot>;
}

/**
 * The indexes that this replica has searched lately. Each search asks PostgreSQL for the collection's version and
 * fetches only what changed, so a write is visible on every replica once it commits, with no message to lose.
 */
export class Snapshots {
  readonly #db: Db;
  readonly #held = new LRUCache<string, Held>({ ttl: KEPT_UNUSED_MS, ttlAutopurge: true, updateAgeOnGet: true });

  constructor(db: Db) {
    this.#db = db;
  }

  async current(name: string): Promise<Snapshot> {
    const { id, version } = await requireCollection(this.#db, name);
    const held = this.#held.get(name) ?? {};
    this.#held.set(name, held);
    // A collection that was deleted and made again has a higher id.
    const isBehind = ({ collection }: Snapshot): boolean => (collection.id - id || collection.version - version) < 0;
    let { snapshot } = held;
    // A load that is under way may have begun before the commit that this search must see.
    for (let loads = 0; !snapshot || (loads < 2 && isBehind(snapshot)); loads++) {
      held.loading ??= load(this.#db, name, snapshot)
        .then((loaded) => (held.snapshot = loaded))
        .finally(() => delete held.loading);
      snapshot = await held.loading;
    }
    return snapshot;
  }
}

function load(pool: Db, name: string, before: Snapshot | undefined): Promise<Snapshot> {
  const known = new Map(before?.segments.map((segment) => [segment.listed.id, segment]));
  return pool
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (db) => {
      const collection = await requireCollection(db, name);
      const list = await db
        .selectFrom('knowledge_segment')
        .select(['id', 'first_passage', 'last_passage', 'removed', 'vectors_version'])
        .where('collection', '=', collection.id)
        .orderBy('first_passage')
        .execute();
      const segments: LoadedSegment[] = [];
      for (const listed of list) segments.push(await catchUp(db, collection, listed, known.get(listed.id)));
      return { collection, segments };
    });
}

async function catchUp(
  db: Db,
  collection: CollectionRow,
  listed: Listed,
  known: LoadedSegment | undefined,
): Promise<LoadedSegment> {
  const sameVectors = known?.listed.vectors_version === listed.vectors_version;
  if (sameVectors && known.listed.removed.length === listed.removed.length) return known;
  const segment = known ?? (await readSegment(db, listed.id));
  const vectors = sameVectors ? known.vectors : await readVectors(db, collection, listed);
  const gone = new Set(listed.removed);
  return {
    ...withoutPassages(segment, gone),
    listed,
    vectors: vectors.filter(({ id }) => !gone.has(id)),
  };
}

async function readSegment(db: Db, id: number): Promise<Segment> {
  return decodeSegment(
    await db.selectFrom('knowledge_segment').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
  );
}

async function readVectors(db: Db, collection: CollectionRow, listed: Listed): Promise<PassageVector[]> {
  if (collection.embedding_model === null) return [];
  const rows = await db
    .selectFrom('knowledge_passage')
    .select(['id', 'embedding'])
    .where('collection', '=', collection.id)
    .where((where) => where.between('id', listed.first_passage, listed.last_passage))
    .orderBy('id')
    .execute();
  return rows.flatMap(({ id, embedding }) => (embedding ? [unpackVector(id, embedding)] : []));
}
