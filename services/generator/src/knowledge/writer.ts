import {
  KNOWLEDGE_CHARS_MAX,
  type EmbeddingWarning,
  type NewDocument,
  type SavedDocument,
} from '@countersign/contracts';
import { batched, transact } from '@countersign/messaging';
import { saveDocuments, type Saved } from './documents.ts';
import { embedAtOnce } from './embedding.ts';
import type { Knowledge } from './tables.ts';

interface Write {
  readonly collection: string;
  readonly documents: readonly NewDocument[];
}

export type WriteDocuments = (write: Write) => Promise<{ items: SavedDocument[]; warning?: EmbeddingWarning }>;

/** Requests that arrive together share a transaction and a segment, and wait for locks on one connection only. */
export function documentWriter(service: Knowledge): WriteDocuments {
  const embeddings = new WeakMap<object, Promise<EmbeddingWarning | undefined>>();
  const save = batched((writes: Write[]) => saveTogether(service, writes), {
    weightMax: KNOWLEDGE_CHARS_MAX,
    weigh: ({ documents }) => documents.reduce((chars, { text }) => chars + text.length, 0),
  });

  return async (write) => {
    const { documents: items, toEmbed } = await save(write);
    if (!toEmbed) return { items };
    if (!embeddings.has(toEmbed)) embeddings.set(toEmbed, embedAtOnce(service, toEmbed));
    return { items, warning: await embeddings.get(toEmbed) };
  };
}

function saveTogether(service: Knowledge, writes: readonly Write[]): Promise<Saved[]> {
  return transact(service, async (unit) => {
    const results: Saved[] = [];
    // In one order, so that two replicas cannot deadlock.
    for (const name of [...new Set(writes.map(({ collection }) => collection))].sort()) {
      const own = [...writes.entries()].filter(([, { collection }]) => collection === name);
      const { documents, toEmbed } = await saveDocuments(
        unit,
        name,
        own.flatMap(([, write]) => write.documents),
      );
      for (const [index, write] of own)
        results[index] = { documents: documents.splice(0, write.documents.length), toEmbed };
    }
    return results;
  });
}
