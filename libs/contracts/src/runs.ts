import { z } from 'zod';
import { instant, name, page, pageQuery } from './fields.ts';
import { operation } from './operation.ts';
import { proofGrade, runSpec, runStatus } from './run-facts.ts';

export const run = z.object({
  task_code: z.string(),
  schedule: z.string(),
  channel: z.string(),
  due_at: z.string(),
  status: runStatus,
  reason_code: z.string().nullable(),
  reason: z.string().nullable(),
  may_be_live: z.boolean(),
  proof: proofGrade.nullable(),
  url: z.string().nullable(),
  trace_id: z.string(),
  seq: z.number().int(),
  updated_at: z.string(),
});
export type Run = z.infer<typeof run>;

export const runFilter = z.strictObject({
  schedule: name.optional(),
  channel: name.optional(),
  since: instant.optional().describe('Only runs due at or after this time.'),
});
export type RunFilter = z.infer<typeof runFilter>;

export const listRuns = operation({
  service: 'task-service',
  name: 'runs.list',
  access: 'actor',
  input: z.object({
    query: runFilter.extend({
      until: instant.optional().describe('Only runs due before this time.'),
      status: runStatus.optional(),
      ...pageQuery,
    }),
  }),
  output: page(run),
  http: { method: 'GET', path: '/v1/runs', summary: 'List runs, latest due first' },
});

const count = z.number().int();

export const runCounts = z.object({
  success: count,
  failed: count,
  skipped: count,
  in_flight: count,
  /** Of `skipped`, those chosen in advance; of `in_flight`, those past their deadline. */
  skipped_planned: count,
  overdue: count,
  success_by_proof: z.record(proofGrade, count),
});
export type RunCounts = z.infer<typeof runCounts>;

export const countRuns = operation({
  service: 'task-service',
  name: 'runs.count',
  access: 'service',
  input: runFilter,
  output: runCounts,
});

/** Those of these runs that exist. */
export const readRuns = operation({
  service: 'task-service',
  name: 'runs.read',
  access: 'service',
  input: z.array(z.string()),
  output: z.array(run),
});

/** The runs of these schedules that have no final status, and are not past their deadline. */
export const findRunsInFlight = operation({
  service: 'task-service',
  name: 'runs.in-flight',
  access: 'service',
  input: z.array(z.string()),
  output: z.array(runSpec),
});

/** Which of these codes have no ticket. */
export const findAbsentRuns = operation({
  service: 'task-service',
  name: 'runs.absent',
  access: 'service',
  input: z.array(z.string()),
  output: z.array(z.string()),
});

export const stats = runCounts.extend({
  due: count,
  triggered: count,
  missed: count,
  effective_rate: z.number().nullable().describe('From 0 to 1; null while no run counts toward it.'),
  due_rate: z.number().nullable().describe('Like `effective_rate`, with missed runs counted against it.'),
});
export type Stats = z.infer<typeof stats>;

export const getStats = operation({
  service: 'confirmer',
  name: 'stats.get',
  access: 'actor',
  input: z.object({ query: runFilter }),
  output: stats,
  http: { method: 'GET', path: '/v1/stats', summary: 'What was due, and what became of it' },
});
