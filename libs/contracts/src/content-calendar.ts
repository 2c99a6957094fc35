import { z } from 'zod';
import { filledText, instant, name } from './fields.ts';
import { operation } from './operation.ts';

export const CONTENT_CALENDAR_BYTES_MAX = 5 * 1024 * 1024;

const timezone = filledText(64);

export const importedRow = z.object({
  row: z.number().int().describe('As a spreadsheet numbers it.'),
  id: z.string().nullable(),
  at: z.string().nullable(),
  outcome: z.enum(['created', 'updated', 'unchanged', 'error']),
  errors: z.array(z.string()),
});
export type ImportedRow = z.infer<typeof importedRow>;

export const importContentCalendar = operation({
  service: 'scheduler',
  name: 'content-calendar.import',
  access: 'operator',
  input: z.object({
    body: z.strictObject({
      file: z
        .base64()
        .max(Math.ceil(CONTENT_CALENDAR_BYTES_MAX / 3) * 4, 'must be at most 5 MiB. Split it')
        .describe('CSV, XLSX or JSON Lines, in base64.'),
      timezone: timezone.describe('For times without an offset.'),
      channels: z.array(name).max(50).optional().describe('For rows that name none.'),
      date_order: z.enum(['dmy', 'mdy']).optional(),
      sheet: filledText(100).optional(),
      dry_run: z.boolean().default(false),
    }),
  }),
  output: z.object({
    saved: z.boolean().describe('False for a dry run, and when any row has an error.'),
    counts: z.record(importedRow.shape.outcome, z.number().int()),
    items: z.array(importedRow),
    ignored_headers: z.array(z.string()),
  }),
  http: { method: 'POST', path: '/v1/content-calendar/import', summary: "Save a file's rows as single posts" },
  timeoutMs: 120_000,
});

export const exportContentCalendar = operation({
  service: 'scheduler',
  name: 'content-calendar.export',
  access: 'operator',
  input: z.object({
    query: z.strictObject({
      format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
      timezone,
      language: z.enum(['en', 'zh']).default('en'),
      from: instant.optional().describe('Inclusive.'),
      until: instant.optional().describe('Exclusive.'),
    }),
  }),
  output: z.object({ file: z.string().describe('In base64.'), content_type: z.string(), rows: z.number().int() }),
  http: { method: 'GET', path: '/v1/content-calendar/export', summary: 'Single posts of literal text, as a file' },
  timeoutMs: 60_000,
});
