import { z } from 'zod';
import { deadlines, leaseSeconds, maxRounds, taskCode } from './commands.ts';
import { filledText, flag, instant, name, page, pageQuery } from './fields.ts';
import { operation } from './operation.ts';
import { ticketStatus } from './ticket-states.ts';
import { ticket, ticketWithEvents } from './tickets.ts';
import { topic } from './topics.ts';

export const CLAIM_WAIT_S_MAX = 30;

export const claimTask = operation({
  service: 'task-service',
  name: 'tasks.claim',
  access: 'actor',
  scope: 'work',
  input: z.object({
    body: z
      .strictObject({
        pool: name.optional().describe("By default, any of the caller's pools."),
        lease_s: leaseSeconds.optional().describe('By default an hour, or no lease for a person.'),
        key: filledText(200).optional().describe('A repeat with this key gets the same ticket.'),
        wait_s: z.number().min(0).max(CLAIM_WAIT_S_MAX).default(0).describe('How long to wait for work to arrive.'),
      })
      .prefault({}),
  }),
  output: ticketWithEvents.nullable(),
  http: {
    method: 'POST',
    path: '/v1/tasks/claim',
    summary: "Start the caller's next ticket: its own first, then its pools', by priority; 204 if there is none",
    statuses: [200, 204],
    status: (claimed) => (claimed ? 200 : 204),
  },
  timeoutMs: (CLAIM_WAIT_S_MAX + 15) * 1000,
  waits: true,
});

export const heartbeatTask = operation({
  service: 'task-service',
  name: 'tasks.heartbeat',
  access: 'actor',
  scope: 'work',
  input: z.object({
    params: z.object({ task_code: taskCode }),
    body: z
      .strictObject({
        lease_s: leaseSeconds.optional().describe('From now. By default, as long as the lease was at first.'),
        expected_seq: z.number().int().min(1).optional().describe("The claim's `seq`, or a later one."),
      })
      .prefault({}),
  }),
  output: ticket.pick({ task_code: true, seq: true, lease_expires_at: true }),
  http: { method: 'POST', path: '/v1/tasks/{task_code}/heartbeat', summary: 'Extend the lease on a ticket' },
});

export const getInbox = operation({
  service: 'task-service',
  name: 'tasks.inbox',
  access: 'actor',
  input: z.object({
    query: z.strictObject({
      actor: name.optional().describe('By default the caller.'),
      pooled: flag.optional().describe('List instead what the actor could claim from its pools.'),
      ...pageQuery,
    }),
  }),
  output: page(ticket),
  http: {
    method: 'GET',
    path: '/v1/inbox',
    summary: "Tickets that wait for an actor's move, by priority and then age",
  },
});

export const notice = z.object({
  id: z.number().int(),
  kind: z.enum(['reminder', 'escalation']),
  cause: z.enum(['deadline', 'due', 'rounds']).describe("A state's deadline, the due time, or the cap on rounds."),
  recipient: z.string(),
  task_code: z.string(),
  title: z.string(),
  status: ticketStatus,
  owner_id: z.string().nullable(),
  seq: z.number().int(),
  due_at: z.string().describe('When the notice fell due.'),
  created_at: z.string(),
});
export type Notice = z.infer<typeof notice>;

/** One item for each recipient. An item may repeat, under the same `id`. */
export const noticesRaised = topic('gateway', 'notices', notice.extend({ traceparent: z.string() }));

export const listNotices = operation({
  service: 'task-service',
  name: 'tasks.notices',
  access: 'actor',
  input: z.object({
    query: z.strictObject({
      recipient: name.optional().describe('By default the caller, unless `task_code` is given.'),
      task_code: taskCode.optional(),
      ...pageQuery,
    }),
  }),
  output: page(notice),
  http: { method: 'GET', path: '/v1/notices', summary: 'Reminders and escalations, newest first' },
});

export const ticketPolicy = z.strictObject({
  deadlines: deadlines.default({}).describe('For new tickets that set none.'),
  max_rounds: maxRounds.default(5).describe('For tickets that set none.'),
  close_after_s: z
    .number()
    .int()
    .min(1)
    .max(10 * 366 * 86_400)
    .nullable()
    .default(30 * 86_400)
    .describe('How long after its acceptance a ticket is closed; null for never.'),
});
export type TicketPolicy = z.infer<typeof ticketPolicy>;

export const getPolicy = operation({
  service: 'task-service',
  name: 'policy.get',
  access: 'actor',
  input: z.object({}),
  output: ticketPolicy,
  http: { method: 'GET', path: '/v1/policy', summary: "The team's deadlines, cap on rounds and age for closing" },
});

export const putPolicy = operation({
  service: 'task-service',
  name: 'policy.put',
  access: 'admin',
  input: z.object({ body: ticketPolicy }),
  output: ticketPolicy,
  http: { method: 'PUT', path: '/v1/policy', summary: "Replace the team's policy" },
});

export const scorecard = z.object({
  actor: z.string(),
  submitted: z.number().int().describe('Tickets that it submitted.'),
  accepted: z.number().int(),
  first_pass: z.number().int().describe('Tickets whose first verdict on its work was an acceptance.'),
  first_pass_rate: z.number().nullable().describe('Of its tickets that have had a verdict.'),
  rework: z.number().int().describe('Times that its work was returned.'),
  blocked_s: z.number().describe('Time that its tickets spent blocked.'),
  waiting_s: z.number().describe('Time that its submissions waited for a verdict.'),
  verdicts: z.number().int().describe('Acceptances and returns that it gave.'),
});
export type Scorecard = z.infer<typeof scorecard>;

export const listScorecards = operation({
  service: 'task-service',
  name: 'tasks.scorecards',
  access: 'actor',
  input: z.object({
    query: z.strictObject({
      actor: name.optional(),
      since: instant.optional().describe('Counts tickets that are open or have moved since; by default 30 days ago.'),
      ...pageQuery,
    }),
  }),
  output: page(scorecard),
  http: { method: 'GET', path: '/v1/scorecards', summary: "Each actor's first-pass rate, rework and waiting times" },
  timeoutMs: 60_000,
});
