import { z } from 'zod';
import { flag, text } from './fields.ts';
import { operation } from './operation.ts';
import { listTasks, sendCommands } from './tickets.ts';

export const checkCommands = operation({
  ...sendCommands,
  name: 'tasks.check',
  http: {
    method: 'POST',
    path: '/v1/commands/check',
    summary: 'Get the answers that these commands would get, and change nothing',
    documentedBody: sendCommands.http?.documentedBody,
  },
});

export const importRemark = z.object({
  row: z.number().int().describe('As a spreadsheet numbers it.'),
  task_code: z.string().nullable(),
  level: z.enum(['error', 'note']),
  message: z.string(),
});
export type ImportRemark = z.infer<typeof importRemark>;

export const taskImportReport = z.object({
  dry_run: z.boolean(),
  rows: z.number().int(),
  created: z.number().int(),
  exists: z.number().int().describe('Already in the ledger, with the same content.'),
  finished: z.number().int().describe('Left out, since the file has them as accepted, closed or cancelled.'),
  failed: z.number().int(),
  ignored_headers: z.array(z.string()),
  remarks: z.array(importRemark).describe('The first 1,000 errors and the first 1,000 notes, by row.'),
});
export type TaskImportReport = z.infer<typeof taskImportReport>;

const timezone = text(64).describe('An IANA name, such as Asia/Shanghai.');

export const importTasks = operation({
  service: 'gateway',
  name: 'tasks.import',
  access: 'actor',
  scope: 'request',
  input: z.object({
    query: z.strictObject({
      timezone: timezone.describe('For times that name no offset: an IANA name, such as Asia/Shanghai.'),
      dry_run: flag.default(false),
      date_order: z.enum(['dmy', 'mdy']).optional().describe('For dates such as 03/04/2027.'),
      sheet: text(100).optional(),
    }),
  }),
  output: taskImportReport,
  timeoutMs: 300_000,
  http: {
    method: 'POST',
    path: '/v1/imports/tasks',
    summary: 'Dispatch the rows of a CSV, XLSX or JSON Lines file, sent as the body',
    bytes: 'request',
  },
});

export const taskFilter = listTasks.input.shape.query.omit({ limit: true, cursor: true });

export const exportTasks = operation({
  service: 'gateway',
  name: 'tasks.export',
  access: 'actor',
  input: z.object({
    query: taskFilter.extend({
      format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
      language: z.enum(['en', 'zh']).default('en').describe('Of headers and states.'),
      timezone: timezone.default('UTC'),
    }),
  }),
  output: z.unknown(),
  timeoutMs: 300_000,
  http: { method: 'GET', path: '/v1/exports/tasks', summary: 'Download tickets as a file', bytes: 'response' },
});
