import { sql, type Kysely, type Transaction } from 'kysely';
import { Refusal, type KnowledgeCollection } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import type { CollectionRow, KnowledgeTables } from './tables.ts';

export async function requireCollection(db: Kysely<KnowledgeTables>, name: string): Promise<CollectionRow> {
  const row = await db.selectFrom('knowledge_collection').selectAll().where('name', '=', name).executeTakeFirst();
  if (!row) throw collectionNotFound(name);
  return row;
}

/** For settings that name collections, where a missing one is a fault of the request. */
export async function requireCollections(service: ServiceCore, names: readonly string[]): Promise<void> {
  for (const name of names) {
    await requireCollection(service.sql as Kysely<KnowledgeTables>, name).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(400, error.code, error.message) : error;
    });
  }
}

export function collectionNotFound(name: string): Refusal {
  return new Refusal(
    404,
    'collection_not_found',
    `There is no collection "${name}". Saving a document into it makes one.`,
  );
}

/** Makes the collection if need be, and locks its row: its writers take turns, so passage ids rise with each commit. */
export function openCollection(db: Transaction<KnowledgeTables>, name: string): Promise<CollectionRow> {
  // The insert is tried only for a new name, or every write would use up an id.
  return lockCollection(db, name).then(
    (row) =>
      row ??
      db
        .insertInto('knowledge_collection')
        .values({ name, version: 1 })
        .onConflict((conflict) =>
          conflict.column('name').doUpdateSet({ version: sql`knowledge_collection.version + 1` }),
        )
        .returningAll()
        .executeTakeFirstOrThrow(),
  );
}

export function lockCollection(db: Transaction<KnowledgeTables>, name: string): Promise<CollectionRow | undefined> {
  return db
    .updateTable('knowledge_collection')
    .set({ version: sql`version + 1` })
    .where('name', '=', name)
    .returningAll()
    .executeTakeFirst();
}

export async function viewCollection(db: Kysely<KnowledgeTables>, row: CollectionRow): Promise<KnowledgeCollection> {
  const { name, documents, passages, embedding_model } = row;
  const pending = embedding_model === null ? 0 : await countWithoutVectors(db, row.id);
  return {
    name,
    documents,
    passages,
    embedding_model,
    embedding_pending: pending,
    embedding_error: pending > 0 ? row.embedding_error : null,
    updated_at: row.updated_at.toISOString(),
  };
}

async function countWithoutVectors(db: Kysely<KnowledgeTables>, collection: number): Promise<number> {
  const { count } = await db
    .selectFrom('knowledge_passage')
    .select(db.fn.countAll<number>().as('count'))
    .where('collection', '=', collection)
    .where('embedding', 'is', null)
    .executeTakeFirstOrThrow();
  return count;
}
