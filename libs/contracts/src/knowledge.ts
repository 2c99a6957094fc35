import { z } from 'zod';
import { filledText, name, page, pageQuery, text } from './fields.ts';
import { createdOrReplaced, operation } from './operation.ts';

/** For one document, and for all the documents of one request together. */
export const KNOWLEDGE_CHARS_MAX = 2_000_000;
export const DOCUMENTS_PER_PUT_MAX = 1000;
export const DOCUMENT_TITLE_CHARS_MAX = 300;
/** These may wait for an embedding endpoint, or for a large collection to be read or rewritten. */
const SLOW_TIMEOUT_MS = 60_000;

export const documentId = filledText(500)
  .refine((id) => id !== '.' && id !== '..', 'must not be . or .., which a URL cannot hold')
  .describe('Any text, such as a file path. In a URL, encode `/` as `%2F`.');

const content = z.strictObject({
  title: text(DOCUMENT_TITLE_CHARS_MAX).default(''),
  text: filledText(KNOWLEDGE_CHARS_MAX).describe('Plain text or Markdown.'),
});
export const newDocument = content.extend({ id: documentId });
export type NewDocument = z.infer<typeof newDocument>;

const warning = z
  .object({ code: z.literal('embedding_failed'), detail: z.string() })
  .optional()
  .describe('The embedding model failed, so only keywords were used.');
export type EmbeddingWarning = NonNullable<z.infer<typeof warning>>;

export const knowledgeCollection = z.object({
  name: z.string(),
  documents: z.number().int(),
  passages: z.number().int(),
  embedding_model: z.string().nullable(),
  embedding_pending: z.number().int().describe('Passages that so far are found only by their keywords.'),
  embedding_error: z.string().nullable().describe('Why they are waiting, if the model failed.'),
  updated_at: z.string(),
});
export type KnowledgeCollection = z.infer<typeof knowledgeCollection>;

export const knowledgeDocument = z.object({
  id: z.string(),
  title: z.string(),
  passages: z.number().int(),
  updated_at: z.string(),
});
export type KnowledgeDocument = z.infer<typeof knowledgeDocument>;

const savedDocument = knowledgeDocument.extend({ outcome: z.enum(['created', 'replaced', 'unchanged']) });
export type SavedDocument = z.infer<typeof savedDocument>;

const passage = z.object({
  document_id: z.string(),
  title: z.string(),
  section: z.string().describe('The headings above it.'),
  text: z.string(),
});

const searchResult = page(passage.extend({ score: z.number().describe('Comparable only within one search.') })).extend({
  mode: z.enum(['keyword', 'hybrid']),
  warning,
});
export type SearchResult = z.infer<typeof searchResult>;

/** A passage as a writer was given it. It outlives its document. */
export const sourcePassage = passage.extend({ id: z.string(), collection: z.string() });
export type SourcePassage = z.infer<typeof sourcePassage>;

export const knowledgeQuery = z.strictObject({
  query: filledText(1000),
  limit: z.number().int().min(1).max(100).default(10),
});
export type KnowledgeQuery = z.infer<typeof knowledgeQuery>;

const params = z.object({ collection: name });
const documentParams = params.extend({ id: documentId });
const query = z.strictObject(pageQuery);

export const putDocument = operation({
  service: 'generator',
  name: 'knowledge.put_document',
  access: 'operator',
  input: z.object({ params: documentParams, body: content }),
  output: savedDocument.extend({ created: z.boolean(), warning }),
  http: {
    method: 'PUT',
    path: '/v1/knowledge/{collection}/documents/{id}',
    summary: 'Save a document; it is searchable on return',
    ...createdOrReplaced,
  },
  timeoutMs: SLOW_TIMEOUT_MS,
});

export const uploadDocument = operation({
  service: 'gateway',
  name: 'knowledge.upload',
  access: 'operator',
  input: z.object({
    params,
    query: z.strictObject({
      name: filledText(500).describe("The file's name, with its extension. It is the document's id."),
    }),
  }),
  output: putDocument.output.extend({ note: z.string().optional().describe('What was left out.') }),
  http: {
    method: 'POST',
    path: '/v1/knowledge/{collection}/files',
    summary: 'Save a PDF, Word, HTML, Markdown or text file, sent as the body',
    bytes: 'request',
    ...createdOrReplaced,
  },
  timeoutMs: 2 * SLOW_TIMEOUT_MS,
});

export const putDocuments = operation({
  service: 'generator',
  name: 'knowledge.put_documents',
  access: 'operator',
  input: z.object({
    params,
    body: z.strictObject({
      documents: z
        .array(newDocument)
        .min(1)
        .max(DOCUMENTS_PER_PUT_MAX)
        .refine(
          (all) => all.reduce((chars, one) => chars + one.text.length, 0) <= KNOWLEDGE_CHARS_MAX,
          `must hold at most ${KNOWLEDGE_CHARS_MAX} characters of text together; send them in several requests`,
        )
        .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'must each have an id of their own'),
    }),
  }),
  output: z.object({ items: z.array(savedDocument), warning }),
  http: { method: 'POST', path: '/v1/knowledge/{collection}/documents', summary: 'Save many documents, all or none' },
  timeoutMs: SLOW_TIMEOUT_MS,
});

export const getDocument = operation({
  service: 'generator',
  name: 'knowledge.get_document',
  access: 'actor',
  input: z.object({ params: documentParams }),
  output: knowledgeDocument.extend({ text: z.string() }),
  http: { method: 'GET', path: '/v1/knowledge/{collection}/documents/{id}', summary: 'A document with its text' },
});

export const listDocuments = operation({
  service: 'generator',
  name: 'knowledge.list_documents',
  access: 'actor',
  input: z.object({ params, query }),
  output: page(knowledgeDocument),
  http: { method: 'GET', path: '/v1/knowledge/{collection}/documents', summary: 'List documents, oldest first' },
});

export const deleteDocument = operation({
  service: 'generator',
  name: 'knowledge.delete_document',
  access: 'operator',
  input: z.object({ params: documentParams }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/knowledge/{collection}/documents/{id}',
    summary: 'Delete a document',
    statuses: [204],
  },
});

export const searchKnowledge = operation({
  service: 'generator',
  name: 'knowledge.search',
  scope: 'read',
  access: 'actor',
  input: z.object({ params, body: knowledgeQuery }),
  output: searchResult,
  http: { method: 'POST', path: '/v1/knowledge/{collection}/search', summary: 'The best passages for a query' },
  timeoutMs: SLOW_TIMEOUT_MS,
});

export const putCollection = operation({
  service: 'generator',
  name: 'knowledge.put_collection',
  access: 'operator',
  input: z.object({ params, body: z.strictObject({ embedding_model: name.nullable() }) }),
  output: knowledgeCollection.extend({ created: z.boolean() }),
  http: {
    method: 'PUT',
    path: '/v1/knowledge/{collection}',
    summary: "Set a collection's embedding model, or none",
    ...createdOrReplaced,
  },
  timeoutMs: SLOW_TIMEOUT_MS,
});

export const getCollection = operation({
  service: 'generator',
  name: 'knowledge.get_collection',
  access: 'actor',
  input: z.object({ params }),
  output: knowledgeCollection,
  http: { method: 'GET', path: '/v1/knowledge/{collection}', summary: 'A collection' },
});

export const listCollections = operation({
  service: 'generator',
  name: 'knowledge.list_collections',
  access: 'actor',
  input: z.object({ query }),
  output: page(knowledgeCollection),
  http: { method: 'GET', path: '/v1/knowledge', summary: 'List collections' },
});

export const deleteCollection = operation({
  service: 'generator',
  name: 'knowledge.delete_collection',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/knowledge/{collection}',
    summary: 'Delete a collection with its documents',
    statuses: [204],
  },
  timeoutMs: SLOW_TIMEOUT_MS,
});

export const getSourcePassage = operation({
  service: 'generator',
  name: 'knowledge.get_source',
  access: 'actor',
  input: z.object({ params: z.object({ id: text(100) }) }),
  output: sourcePassage,
  http: { method: 'GET', path: '/v1/passages/{id}', summary: 'A passage that a post was written from' },
});
