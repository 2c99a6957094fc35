import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { KnowledgeQuery, SearchResult, SourcePassage } from '@countersign/contracts';
import { inKeyOrder } from '@countersign/database';
import { embed, ModelFailure } from '../models/index.ts';
import type { Scored } from './best.ts';
import { rankByKeywords, titleBonus } from './keyword-rank.ts';
import { Snapshots, type Snapshot } from './snapshots.ts';
import type { Knowledge } from './tables.ts';
import { fuse, rankByVector } from './vector-rank.ts';

/** More than most callers ask for, because titles and fusion reorder them. */
const CANDIDATES_MIN = 20;
const QUERY_EMBEDDING_TIMEOUT_MS = 10_000;
const TRIES_MAX = 5;

type Passage = Omit<SearchResult['items'][number], 'score'>;

export interface Sources extends Pick<SearchResult, 'mode' | 'warning'> {
  readonly passages: (SourcePassage & { score: number })[];
}

/** One replica's view of the collections. */
export class Library {
  readonly #service: Knowledge;
  readonly #snapshots: Snapshots;

  constructor(service: Knowledge) {
    this.#service = service;
    this.#snapshots = new Snapshots(service.db);
  }

  /** Refuses with `collection_not_found`. If the embedding model fails, it answers from keywords with a `warning`. */
  async search(collection: string, request: KnowledgeQuery): Promise<SearchResult> {
    let snapshot = await this.#snapshots.current(collection);
    const { vector, warning } = await this.#embedQuery(snapshot, request.query);
    const model = snapshot.collection.embedding_model;
    for (let tries = 1; ; tries++) {
      const comparable = snapshot.collection.embedding_model === model ? vector : undefined;
      const { items, stale } = await this.#rank(snapshot, request, comparable);
      if (!stale || tries === TRIES_MAX)
        return { items, next_cursor: null, mode: comparable ? 'hybrid' : 'keyword', warning };
      snapshot = await this.#snapshots.current(collection);
    }
  }

  /** A search for a writer: each passage is also kept under an id made from its content, which resolves for good. */
  async findSources(collection: string, request: KnowledgeQuery): Promise<Sources> {
    const { items, mode, warning } = await this.search(collection, request);
    const passages = items.map((item) => {
      const content = JSON.stringify([collection, item.document_id, item.title, item.section, item.text]);
      return { id: hash('sha256', content).slice(0, 32), collection, ...item };
    });
    if (passages.length > 0) {
      await this.#service.db
        .insertInto('knowledge_source')
        .values(inKeyOrder(passages, ({ id }) => id).map(({ score: _score, ...source }) => source))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    return { passages, mode, warning };
  }

  /** The passages with these ids from `findSources`, in the order asked; unknown ids are left out. */
  async readSources(ids: readonly string[]): Promise<SourcePassage[]> {
    const { rows } = await sql<SourcePassage>`
      select * from knowledge_source where id = any(${ids}) order by array_position(${ids}, id)`.execute(
      this.#service.db,
    );
    return rows;
  }

  async #embedQuery(
    { collection }: Snapshot,
    query: string,
  ): Promise<{ vector?: number[] } & Pick<SearchResult, 'warning'>> {
    if (collection.embedding_model === null) return {};
    try {
      const [vector] = await embed(this.#service, collection.embedding_model, [query], QUERY_EMBEDDING_TIMEOUT_MS);
      return { vector };
    } catch (err) {
      if (!(err instanceof ModelFailure)) throw err;
      this.#service.log.warn({ err, collection: collection.name }, 'Searched by keywords alone');
      return { warning: { code: 'embedding_failed', detail: `Searched by keywords alone. ${err.message}` } };
    }
  }

  /** `stale` says that a candidate was replaced or deleted after the snapshot, so its successor may be missing. */
  async #rank(
    { collection, segments }: Snapshot,
    { query, limit }: KnowledgeQuery,
    vector: number[] | undefined,
  ): Promise<{ items: SearchResult['items']; stale: boolean }> {
    const size = Math.max(limit, CANDIDATES_MIN);
    const { candidates, weights } = rankByKeywords(segments, query, size);
    const byVector = vector
      ? rankByVector(
          segments.flatMap(({ vectors }) => vectors),
          vector,
          size,
          new Set(candidates.map(({ id }) => id)),
        )
      : [];
    const ids = new Set([...candidates, ...byVector].map(({ id }) => id));
    const passages = await this.#readPassages(collection.id, [...ids]);
    const byKeywords = candidates
      .map(({ id, score }): Scored => ({ id, score: score + titleBonus(passages.get(id)?.title ?? '', weights) }))
      .sort((a, b) => b.score - a.score);
    const items = (vector ? fuse(byKeywords, byVector) : byKeywords).flatMap(({ id, score }) => {
      const passage = passages.get(id);
      return passage ? [{ ...passage, score }] : [];
    });
    return { items: items.slice(0, limit), stale: passages.size < ids.size };
  }

  async #readPassages(collection: number, ids: number[]): Promise<Map<number, Passage>> {
    const { rows } = await sql<Passage & { id: number }>`
      select id, document_id, title, section, text from knowledge_passage
      where collection = ${collection} and id = any(${ids})`.execute(this.#service.db);
    return new Map(rows.map(({ id, ...passage }) => [id, passage]));
  }
}
