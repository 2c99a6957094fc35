import { z } from 'zod';
import { name, newDocument, putCollection, putDocument, putDocuments } from '@countersign/contracts';
import { currentOf } from '../derived/current.ts';
import { section } from './sections.ts';

export const knowledge = section({
  kind: 'knowledge',
  item: z.strictObject({ id: name, embedding_model: name.optional(), documents: z.array(newDocument).default([]) }),
  async save(client, { id, embedding_model = null, documents }) {
    const params = { collection: id };
    const saved = await client.call(putCollection, { params, body: { embedding_model } });
    if (documents.length > 0) await client.call(putDocuments, { params, body: { documents } });
    return saved;
  },
  async compare(client, { id: collection, embedding_model, documents }) {
    const after = { embedding_model, documents: new Map(documents.map(({ id, ...content }) => [id, content])) };
    const saved = await currentOf(client, putCollection, { collection });
    const before = { embedding_model: saved?.embedding_model, documents: new Map<string, object>() };
    for (const { id } of saved ? documents : []) {
      const document = await currentOf(client, putDocument, { collection, id });
      if (document) before.documents.set(id, { title: document.title, text: document.text });
    }
    const flat = (side: typeof before): object => ({ ...side, documents: Object.fromEntries(side.documents) });
    return [saved && flat(before), flat(after)];
  },
});
