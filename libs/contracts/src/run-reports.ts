import { z } from 'zod';
import { filledText, instant } from './fields.ts';
import { operation } from './operation.ts';
import { run, runCounts, runFilter, stats } from './runs.ts';
import { ticketStatus } from './ticket-states.ts';
import { runEvent } from './topics.ts';

export const statsGrouping = z.enum(['channel', 'schedule', 'hour', 'day']);
export type StatsGrouping = z.infer<typeof statsGrouping>;

export const getStatsBreakdown = operation({
  service: 'confirmer',
  name: 'stats.breakdown',
  access: 'actor',
  input: z.object({
    query: runFilter.extend({
      by: statsGrouping,
      since: instant.optional().describe('By default 24 hours ago, or 30 days ago for `day`.'),
      timezone: filledText(64).default('UTC').describe('The IANA zone in which an hour or day begins.'),
    }),
  }),
  output: z.object({
    since: z.string(),
    items: z
      .array(stats.extend({ key: z.string().describe("The channel's or schedule's id, or when the period began.") }))
      .describe('In order of `key`. A group in which nothing was due is left out.'),
  }),
  http: { method: 'GET', path: '/v1/stats/breakdown', summary: 'The same figures by channel, schedule, hour or day' },
});

export const runStep = z.object({
  at: z.string(),
  seq: z.number().int().nullable().describe('Of its event; null for a step that is no event, such as a send.'),
  actor: z.string(),
  step: z.string().describe('`due`, `send`, or the action of the event.'),
  detail: z.string(),
});
export type RunStep = z.infer<typeof runStep>;

export const runExplanation = run.extend({
  summary: z.string().describe('Where the run stands, in a sentence.'),
  cause: z.string().nullable().describe('Why it failed or was skipped.'),
  waiting_for: z.string().nullable().describe('What an unfinished run waits for.'),
  overdue: z.boolean(),
  advice: z.array(z.string()).describe('What to do, in order.'),
  timeline: z.array(runStep),
});
export type RunExplanation = z.infer<typeof runExplanation>;

export const explainRun = operation({
  service: 'confirmer',
  name: 'runs.explain',
  access: 'actor',
  input: z.object({ params: z.object({ task_code: filledText(300) }) }),
  output: runExplanation,
  http: { method: 'GET', path: '/v1/runs/{task_code}/explain', summary: "A run's timeline, its cause and what to do" },
});

const keyedCounts = z.array(runCounts.extend({ key: z.string() }));

export const countRunsBy = operation({
  service: 'task-service',
  name: 'runs.count-by',
  access: 'service',
  input: runFilter.extend({ by: statsGrouping, timezone: z.string() }),
  output: keyedCounts,
});

/** Unfinished runs past their deadline that are in one state on one channel, and the earliest of them. */
export const overdueRuns = z.object({
  channel: z.string(),
  status: ticketStatus,
  runs: z.number().int(),
  task_code: z.string(),
  schedule: z.string(),
  trace_id: z.string(),
});
export type OverdueRuns = z.infer<typeof overdueRuns>;

/**
 * By channel, the runs that ended within the window and those that are overdue now. The window grows, to a day at
 * most, until it holds `min_runs`.
 */
export const readRecentRuns = operation({
  service: 'task-service',
  name: 'runs.recent',
  access: 'service',
  input: z.object({ window_s: z.number(), min_runs: z.number().int() }),
  output: z.object({ channels: keyedCounts, overdue: z.array(overdueRuns) }),
  timeoutMs: 5000,
});

/** A page of the runs that are failed or skipped and last changed after this position, oldest first. */
export const listSetbacks = operation({
  service: 'task-service',
  name: 'runs.setbacks',
  access: 'service',
  input: z.object({ after: z.string(), after_id: z.number().int() }),
  output: z.object({
    items: z.array(runEvent),
    next: z.object({ after: z.string(), after_id: z.number().int() }).nullable(),
  }),
});
