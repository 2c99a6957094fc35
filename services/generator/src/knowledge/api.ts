import { z } from 'zod';
import {
  deleteCollection,
  deleteDocument,
  getCollection,
  getDocument,
  getSourcePassage,
  listCollections,
  listDocuments,
  putCollection,
  putDocument,
  putDocuments,
  Refusal,
  searchKnowledge,
  type SavedDocument,
} from '@countersign/contracts';
import { selectPage } from '@countersign/database';
import { serve, transact, type ServiceCore } from '@countersign/messaging';
import { collectionNotFound, requireCollection, viewCollection } from './collections.ts';
import { DOCUMENT_SUMMARY, documentNotFound, removeDocument, viewDocument } from './documents.ts';
import { runEmbeddingJobs, setEmbeddingModel } from './embedding.ts';
import { Library } from './search.ts';
import type { Knowledge } from './tables.ts';
import { documentWriter } from './writer.ts';

/** Answers the knowledge API, and gives the library for the rest of the generator to search. */
export function serveKnowledge(generator: ServiceCore): Library {
  const service = generator as Knowledge;
  const library = new Library(service);
  serveCollections(service);
  serveDocuments(service);
  runEmbeddingJobs(service);

  serve(service, searchKnowledge, ({ params, body }) => library.search(params.collection, body));

  serve(service, getSourcePassage, async ({ params: { id } }) => {
    const [source] = await library.readSources([id]);
    if (!source)
      throw new Refusal(404, 'passage_not_found', `No post was written from a passage "${id}". Check the id.`);
    return source;
  });
  return library;
}

function serveCollections(service: Knowledge): void {
  const { db } = service;

  serve(service, putCollection, ({ params, body }) =>
    setEmbeddingModel(service, params.collection, body.embedding_model),
  );

  serve(service, getCollection, async ({ params }) =>
    viewCollection(db, await requireCollection(db, params.collection)),
  );

  serve(service, listCollections, async ({ query }) => {
    const { items, next_cursor } = await selectPage(db.selectFrom('knowledge_collection').selectAll(), query, {
      by: { name: z.string() },
      view: (row) => viewCollection(db, row),
    });
    return { items: await Promise.all(items), next_cursor };
  });

  serve(service, deleteCollection, async ({ params: { collection } }) => {
    const deleted = await db
      .deleteFrom('knowledge_collection')
      .where('name', '=', collection)
      .executeTakeFirstOrThrow();
    if (deleted.numDeletedRows === 0n) throw collectionNotFound(collection);
    return null;
  });
}

function serveDocuments(service: Knowledge): void {
  const { db } = service;
  const write = documentWriter(service);

  serve(service, putDocuments, ({ params: { collection }, body: { documents } }) => write({ collection, documents }));

  serve(service, putDocument, async ({ params: { collection, id }, body }) => {
    const { items, warning } = await write({ collection, documents: [{ id, ...body }] });
    const [saved] = items as [SavedDocument];
    return { ...saved, created: saved.outcome === 'created', warning };
  });

  serve(service, getDocument, async ({ params: { collection, id } }) => {
    const row = await db
      .selectFrom('knowledge_document')
      .select([...DOCUMENT_SUMMARY, 'text'])
      .where('collection', '=', (await requireCollection(db, collection)).id)
      .where('id', '=', id)
      .executeTakeFirst();
    if (!row) throw documentNotFound(collection, id);
    return { ...viewDocument(row), text: row.text };
  });

  serve(service, listDocuments, async ({ params: { collection }, query }) => {
    const documents = db
      .selectFrom('knowledge_document')
      .select([...DOCUMENT_SUMMARY, 'number'])
      .where('collection', '=', (await requireCollection(db, collection)).id);
    return selectPage(documents, query, { by: { number: z.int() }, view: viewDocument });
  });

  serve(service, deleteDocument, async ({ params: { collection, id } }) => {
    await transact(service, (unit) => removeDocument(unit.db, collection, id));
    return null;
  });
}
