import { hash } from 'node:crypto';
import { sql, type Selectable, type Transaction } from 'kysely';
import { Refusal, type KnowledgeDocument, type NewDocument, type SavedDocument } from '@countersign/contracts';
import { insertRows } from '@countersign/database';
import type { Unit } from '@countersign/messaging';
import { collectionNotFound, lockCollection, openCollection } from './collections.ts';
import { queueEmbedding, type PassageRange } from './embedding.ts';
import { cutIntoPassages, type PassageText } from './passages.ts';
import { updateIndex } from './segment-store.ts';
import type { IndexedPassage } from './segment.ts';
import type { CollectionRow, KnowledgeTables } from './tables.ts';

/** A replica holds a collection's whole index in memory while it is searched. */
const COLLECTION_PASSAGES_MAX = 500_000;
export const DOCUMENT_SUMMARY = ['id', 'title', 'passages', 'updated_at'] as const;

type Db = Transaction<KnowledgeTables>;
type Summary = Pick<Selectable<KnowledgeTables['knowledge_document']>, (typeof DOCUMENT_SUMMARY)[number]>;

interface Changed extends NewDocument {
  readonly hash: string;
  readonly passages: readonly PassageText[];
}

export interface Saved {
  /** In the order given. */
  readonly documents: SavedDocument[];
  /** New passages that the caller should embed once the transaction has committed. */
  readonly toEmbed: PassageRange | undefined;
}

/** Of several documents with one id, the last stays. */
export async function saveDocuments(
  unit: Unit<KnowledgeTables>,
  name: string,
  given: readonly NewDocument[],
): Promise<Saved> {
  const { db } = unit;
  const collection = await openCollection(db, name);
  const stored = await db
    .selectFrom('knowledge_document')
    .select([...DOCUMENT_SUMMARY, 'hash'])
    .where('collection', '=', collection.id)
    .where('id', '=', sql<string>`any(${given.map(({ id }) => id)})`)
    .execute();
  const latest = new Map(stored.map((row) => [row.id, row]));
  const changed = new Map<string, Changed>();
  const now = new Date();

  const documents = given.map((document): SavedDocument => {
    const { id, title, text } = document;
    const digest = hash('sha256', `${title}\0${text}`, 'base64url');
    const before = latest.get(id);
    if (before?.hash === digest) return { ...viewDocument(before), outcome: 'unchanged' };
    const passages = cutIntoPassages(text);
    const after = { id, title, passages: passages.length, updated_at: now, hash: digest };
    latest.set(id, after);
    changed.set(id, { ...document, hash: digest, passages });
    return { ...viewDocument(after), outcome: before ? 'replaced' : 'created' };
  });
  if (changed.size === 0) return { documents, toEmbed: undefined };

  const removedIds = await deletePassages(
    db,
    collection.id,
    stored.map(({ id }) => id).filter((id) => changed.has(id)),
  );
  await upsertDocuments(db, collection.id, [...changed.values()], now);
  const added = await insertPassages(db, collection.id, [...changed.values()]);
  await addToCounts(db, collection, latest.size - stored.length, added.length - removedIds.length);
  await updateIndex(db, collection.id, added, removedIds);
  return { documents, toEmbed: await queueEmbedding(unit, collection, added) };
}

export async function removeDocument(db: Db, name: string, id: string): Promise<void> {
  const collection = await lockCollection(db, name);
  if (!collection) throw collectionNotFound(name);
  const { numDeletedRows } = await db
    .deleteFrom('knowledge_document')
    .where('collection', '=', collection.id)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (numDeletedRows === 0n) throw documentNotFound(name, id);
  const removedIds = await deletePassages(db, collection.id, [id]);
  await addToCounts(db, collection, -1, -removedIds.length);
  await updateIndex(db, collection.id, [], removedIds);
}

export function documentNotFound(collection: string, id: string): Refusal {
  return new Refusal(
    404,
    'document_not_found',
    `"${collection}" has no document "${id}". List its documents to see their ids.`,
  );
}

export function viewDocument({ id, title, passages, updated_at }: Summary): KnowledgeDocument {
  return { id, title, passages, updated_at: updated_at.toISOString() };
}

async function upsertDocuments(db: Db, collection: number, documents: readonly Changed[], now: Date): Promise<void> {
  const insert = insertRows('knowledge_document', documents, {
    collection: ['int', () => collection],
    id: ['text', ({ id }) => id],
    title: ['text', ({ title }) => title],
    text: ['text', ({ text }) => text],
    hash: ['text', (document) => document.hash],
    passages: ['int', ({ passages }) => passages.length],
    updated_at: ['timestamptz', () => now],
  });
  await sql`${insert} on conflict (collection, id) do update set (title, text, hash, passages, updated_at) =
    (excluded.title, excluded.text, excluded.hash, excluded.passages, excluded.updated_at)`.execute(db);
}

async function insertPassages(db: Db, collection: number, documents: readonly Changed[]): Promise<IndexedPassage[]> {
  const passages = documents.flatMap(({ id, title, passages: parts }) =>
    parts.map((part) => ({ ...part, document: id, title })),
  );
  const insert = insertRows('knowledge_passage', passages, {
    collection: ['int', () => collection],
    document_id: ['text', ({ document }) => document],
    title: ['text', ({ title }) => title],
    section: ['text', ({ section }) => section],
    text: ['text', ({ text }) => text],
  });
  const { rows } = await sql<{ id: number }>`${insert} returning id`.execute(db);
  return passages.map((passage, index) => ({ ...passage, id: rows[index]?.id ?? 0 }));
}

async function deletePassages(db: Db, collection: number, documentIds: readonly string[]): Promise<number[]> {
  if (documentIds.length === 0) return [];
  const { rows } = await sql<{ id: number }>`
    delete from knowledge_passage where collection = ${collection} and document_id = any(${documentIds})
    returning id`.execute(db);
  return rows.map(({ id }) => id);
}

async function addToCounts(db: Db, collection: CollectionRow, documents: number, passages: number): Promise<void> {
  if (collection.passages + passages > COLLECTION_PASSAGES_MAX) {
    const detail = `A collection holds at most ${COLLECTION_PASSAGES_MAX} passages. Delete some documents, or start another.`;
    throw new Refusal(409, 'collection_full', detail);
  }
  await db
    .updateTable('knowledge_collection')
    .set({
      documents: collection.documents + documents,
      passages: collection.passages + passages,
      updated_at: new Date(),
    })
    .where('id', '=', collection.id)
    .execute();
}
