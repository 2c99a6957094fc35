import { z } from 'zod';
import { hasRole, type Caller } from './caller.ts';
import { taskCode } from './commands.ts';
import { filledText, instant, name, pageQuery, text } from './fields.ts';
import { operation } from './operation.ts';
import { httpUrl } from './platform-fields.ts';
import { Refusal } from './refusal.ts';
import type { RunSpec } from './run-facts.ts';
import type { TicketWithEvents } from './tickets.ts';

export type RunTicket = TicketWithEvents & { run: RunSpec };

/** Refuses unless the ticket is a run, as the caller saw it, and the caller is its owner or an operator. */
export function requireWordOn(ticket: TicketWithEvents, caller: Caller, expectedSeq: number | undefined): RunTicket {
  const { task_code, run, requester, seq } = ticket;
  if (!run) throw new Refusal(404, 'run_not_found', `${task_code} is not a run. GET /v1/runs lists them.`);
  if (caller.id !== requester && !hasRole(caller, 'operator')) {
    throw new Refusal(403, 'not_your_move', `Only ${requester} or an operator may answer for ${task_code}.`);
  }
  if (expectedSeq !== undefined && expectedSeq !== seq) {
    const detail = `${task_code} has moved on: it is at seq ${seq}, not ${expectedSeq}. Read it again before you act.`;
    throw new Refusal(409, 'stale_seq', detail);
  }
  return { ...ticket, run };
}

/** For a run that another event reached between `requireWordOn` and the ledger. */
export function runMovedOn(code: string): Refusal {
  return new Refusal(409, 'stale_seq', `${code} has just moved on. Read it again before you act.`);
}

const params = z.object({ task_code: taskCode });
const word = {
  reason: filledText(1000).optional(),
  expected_seq: z.number().int().min(1).optional().describe("The run's `seq` as the sender saw it."),
};
const moved = z.object({ task_code: z.string(), seq: z.number().int().describe('Of the event that this made.') });

/** For a person who owns the run or is an operator. */
export const attestRun = operation({
  service: 'confirmer',
  name: 'runs.attest',
  access: 'actor',
  input: z.object({
    params,
    body: z
      .strictObject({
        ...word,
        url: text(2000).pipe(httpUrl).optional().describe('Where the post can be seen.'),
      })
      .prefault({}),
  }),
  output: moved,
  http: {
    method: 'POST',
    path: '/v1/runs/{task_code}/attest',
    summary: '"It arrived": accept a failed run that may be live, on the word of a person',
  },
});

/** For the run's owner or an operator; for a run that may be live, only a person. */
export const retryRun = operation({
  service: 'dispatcher',
  name: 'runs.retry',
  access: 'actor',
  input: z.object({ params, body: z.strictObject(word).prefault({}) }),
  output: moved,
  http: {
    method: 'POST',
    path: '/v1/runs/{task_code}/retry',
    summary: '"Send again": send the unproven parts of a failed or skipped run, even if it is late',
    statuses: [202],
  },
});

export const retryRuns = operation({
  service: 'dispatcher',
  name: 'runs.retry-many',
  access: 'operator',
  input: z.object({
    body: z.strictObject({
      since: instant.describe('Only runs due at or after this time. Required, so that old posts do not flood out.'),
      until: instant.optional().describe('Only runs due before this time.'),
      schedule: name.optional(),
      channel: name.optional(),
      status: z.enum(['FAILED', 'SKIPPED']).default('FAILED'),
      reason_code: filledText(100).optional(),
      include_may_be_live: z.boolean().default(false).describe('Also runs that readers may already have.'),
      dry_run: z.boolean().default(false),
      reason: word.reason,
      limit: z.number().int().min(1).max(500).default(200).describe('How many runs to look at in this call.'),
      cursor: pageQuery.cursor,
    }),
  }),
  output: z.object({
    items: z.array(
      z.object({
        task_code: z.string(),
        outcome: z.enum(['retried', 'would_retry', 'left']),
        error: z.object({ code: z.string(), message: z.string() }).optional().describe('Why it was left.'),
      }),
    ),
    next_cursor: z.string().nullable(),
  }),
  http: { method: 'POST', path: '/v1/runs/retry', summary: 'Send again every run that matches a filter' },
  timeoutMs: 60_000,
});
