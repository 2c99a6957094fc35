import { z } from 'zod';
import { filledText, sha256Hex, text } from './fields.ts';
import { operation } from './operation.ts';

export const EVIDENCE_ITEMS_MAX = 20;
export const UPLOAD_BYTES_MAX = 50 * 1024 * 1024;
/** Small enough for one broker message, once in base64. */
export const UPLOAD_PART_BYTES = 512 * 1024;

const note = filledText(500).optional().describe('What it shows.');

export const evidenceItem = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('link'),
    url: text(2000).refine((url) => /^https?:\/\/\S+$/i.test(url) && URL.canParse(url), 'must be an http(s) address'),
    note,
  }),
  z
    .strictObject({ kind: z.literal('file'), name: filledText(255), sha256: sha256Hex, note })
    .describe('A file that is kept elsewhere.'),
  z.strictObject({
    kind: z.literal('command'),
    command: filledText(2000),
    exit_code: z.number().int(),
    sha256: sha256Hex.describe('Of the whole output.'),
    excerpt: text(2000).optional(),
    note,
  }),
  z
    .strictObject({ kind: z.literal('upload'), name: filledText(255), sha256: sha256Hex, note })
    .describe('A file that POST /v1/evidence has stored.'),
]);
export type EvidenceItem = z.infer<typeof evidenceItem>;

export const storedFile = z.object({ sha256: z.string(), bytes: z.number().int() });
export type StoredFile = z.infer<typeof storedFile>;

export const uploadEvidence = operation({
  service: 'gateway',
  name: 'evidence.upload',
  access: 'actor',
  scope: 'work',
  input: z.object({}),
  output: storedFile,
  http: {
    method: 'POST',
    path: '/v1/evidence',
    summary: `Store the body, of up to ${UPLOAD_BYTES_MAX / 2 ** 20} MiB, under its SHA-256`,
    statuses: [201],
    bytes: 'request',
  },
});

export const downloadEvidence = operation({
  service: 'gateway',
  name: 'evidence.download',
  access: 'actor',
  input: z.object({
    params: z.object({ sha256: sha256Hex }),
    query: z.object({ name: text(255).optional().describe('The name to save it under.') }),
  }),
  output: z.unknown(),
  http: { method: 'GET', path: '/v1/evidence/{sha256}', summary: 'Download a stored file', bytes: 'response' },
});

/** The gateway passes a file on in parts of `UPLOAD_PART_BYTES`, so that neither side holds all of it. */
export const putFilePart = operation({
  service: 'task-service',
  name: 'evidence.put-part',
  access: 'service',
  input: z.object({ upload_id: z.uuid(), part: z.number().int(), base64: z.string() }),
  output: z.null(),
});

export const finishFile = operation({
  service: 'task-service',
  name: 'evidence.finish',
  access: 'service',
  input: storedFile.extend({ upload_id: z.uuid(), uploaded_by: z.string() }),
  output: z.null(),
});

export const getFilePart = operation({
  service: 'task-service',
  name: 'evidence.get-part',
  access: 'service',
  input: z.object({ sha256: sha256Hex, part: z.number().int() }),
  output: z.object({ bytes: z.number().int().describe('Of the whole file.'), base64: z.string() }),
});
