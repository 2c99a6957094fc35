import { sql } from 'kysely';
import type { EmbeddingWarning, KnowledgeCollection } from '@countersign/contracts';
import { addJobs, runJobs, transact, type JobKind, type Unit } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import { embed, ModelFailure, modelsOf, requireModel } from '../models/index.ts';
import { lockCollection, openCollection, requireCollection, viewCollection } from './collections.ts';
import type { CollectionRow, Knowledge, KnowledgeTables } from './tables.ts';
import { packVector } from './vector-rank.ts';

const PASSAGES_PER_STEP = 80;
/** A request waits this long for its own passages; the job that stands behind it starts only later. */
const IN_REQUEST_TIMEOUT_MS = 15_000;
const IN_JOB_TIMEOUT_MS = 300_000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 600_000;

export interface PassageRange {
  readonly collection: string;
  readonly first: number;
  readonly last: number;
}

const embedPassages: JobKind<PassageRange & { traceparent: string }, { failures: number }> = { name: 'embed_passages' };

/** A job covers every new passage. Where they are few, this also gives their range, for the request to embed itself. */
export async function queueEmbedding(
  unit: Unit<KnowledgeTables>,
  collection: CollectionRow,
  added: readonly { id: number }[],
): Promise<PassageRange | undefined> {
  if (collection.embedding_model === null) return undefined;
  const range = { collection: collection.name, first: added[0]?.id ?? 0, last: added.at(-1)?.id ?? 0 };
  const few = added.length <= PASSAGES_PER_STEP;
  await addEmbeddingJob(unit, collection, range, few ? IN_REQUEST_TIMEOUT_MS : 0);
  return few ? range : undefined;
}

export async function embedAtOnce(service: Knowledge, range: PassageRange): Promise<EmbeddingWarning | undefined> {
  const outcome = await embedStep(service, range, IN_REQUEST_TIMEOUT_MS);
  if (!(outcome instanceof ModelFailure)) return undefined;
  const detail = `Saved, and found by keywords; embedding will be tried again. ${outcome.message}`;
  return { code: 'embedding_failed', detail };
}

export function runEmbeddingJobs(service: Knowledge): void {
  runJobs(service, embedPassages, {
    concurrency: 4,
    concurrencyPerLane: 1,
    work: async ({ payload, progress: { failures } = { failures: 0 } }) => {
      const outcome = await embedStep(service, payload, IN_JOB_TIMEOUT_MS);
      if (outcome === 'done') return { kind: 'done', result: null };
      if (outcome === 'more') return { kind: 'again', at: new Date(), progress: { failures: 0 } };
      const waitMs = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
      return { kind: 'again', at: new Date(Date.now() + waitMs), progress: { failures: failures + 1 } };
    },
  });
}

/** Another model's vectors are dropped. Naming the same model again retries the waiting passages at once. */
export async function setEmbeddingModel(
  service: Knowledge,
  name: string,
  modelId: string | null,
): Promise<KnowledgeCollection & { created: boolean }> {
  const model = modelId === null ? undefined : await requireModel(modelsOf(service), modelId, 'embedding');
  return transact(service, async (unit) => {
    const { db } = unit;
    const collection = await openCollection(db, name);
    if (collection.embedding_model !== modelId) {
      await sql`update knowledge_passage set embedding = null
        where collection = ${collection.id} and embedding is not null`.execute(db);
      await noteVectorsChanged(unit, collection, 0, Number.MAX_SAFE_INTEGER);
    }
    await db
      .updateTable('knowledge_collection')
      .set({
        embedding_model: modelId,
        embedding_name: model?.model ?? null,
        embedding_dimensions: model?.dimensions ?? null,
        embedding_error: null,
      })
      .where('id', '=', collection.id)
      .execute();
    if (model && collection.passages > 0) {
      await addEmbeddingJob(unit, collection, { collection: name, first: 0, last: Number.MAX_SAFE_INTEGER }, 0);
    }
    return { ...(await viewCollection(db, await requireCollection(db, name))), created: collection.version === 1 };
  });
}

function addEmbeddingJob(
  unit: Unit<KnowledgeTables>,
  { id, version }: CollectionRow,
  range: PassageRange,
  afterMs: number,
): Promise<void> {
  const payload = { ...range, traceparent: newTraceparent() };
  return addJobs(unit, embedPassages, [
    { key: `${id}:${version}`, lane: String(id), payload, runAt: new Date(Date.now() + afterMs) },
  ]);
}

async function embedStep(
  service: Knowledge,
  range: PassageRange,
  timeoutMs: number,
): Promise<'done' | 'more' | ModelFailure> {
  const { db, log } = service;
  const collection = await db
    .selectFrom('knowledge_collection')
    .selectAll()
    .where('name', '=', range.collection)
    .executeTakeFirst();
  if (!collection?.embedding_model) return 'done';
  const passages = await db
    .selectFrom('knowledge_passage')
    .select(['id', 'title', 'section', 'text'])
    .where('collection', '=', collection.id)
    .where((where) => where.between('id', range.first, range.last))
    .where('embedding', 'is', null)
    .orderBy('id')
    .limit(PASSAGES_PER_STEP)
    .execute();
  if (passages.length === 0) return 'done';
  const texts = passages.map(({ title, section, text }) => [title, section, text].filter(Boolean).join('\n'));
  try {
    const vectors = await embed(service, collection.embedding_model, texts, timeoutMs);
    await storeVectors(
      service,
      collection,
      passages.map(({ id }) => id),
      vectors,
    );
    return 'more';
  } catch (err) {
    if (!(err instanceof ModelFailure)) throw err;
    log.warn({ err, collection: collection.name }, 'Could not embed passages; it will be tried again');
    await db
      .updateTable('knowledge_collection')
      .set({ embedding_error: err.message })
      .where('id', '=', collection.id)
      .execute();
    return err;
  }
}

function storeVectors(service: Knowledge, asked: CollectionRow, ids: number[], vectors: number[][]): Promise<void> {
  return transact(service, async (unit) => {
    const collection = await lockCollection(unit.db, asked.name);
    // The collection may have changed its model while the endpoint was answering.
    if (collection?.embedding_model !== asked.embedding_model || collection.embedding_name !== asked.embedding_name)
      return;
    await sql`update knowledge_passage set embedding = given.embedding
      from unnest(${ids}::bigint[], ${vectors.map(packVector)}::bytea[]) given (id, embedding)
      where collection = ${collection.id} and knowledge_passage.id = given.id`.execute(unit.db);
    await sql`update knowledge_collection set embedding_error = null where id = ${collection.id}`.execute(unit.db);
    await noteVectorsChanged(unit, collection, Math.min(...ids), Math.max(...ids));
  });
}

async function noteVectorsChanged(
  { db }: Unit<KnowledgeTables>,
  { id, version }: CollectionRow,
  first: number,
  last: number,
): Promise<void> {
  await db
    .updateTable('knowledge_segment')
    .set({ vectors_version: version })
    .where('collection', '=', id)
    .where('first_passage', '<=', last)
    .where('last_passage', '>=', first)
    .execute();
}
