import { z } from 'zod';
import { answer, command, COMMANDS_PER_ARRAY_MAX, deadlines, dispatchCommand } from './commands.ts';
import { receiptCommand, taskCode } from './commands.ts';
import { evidenceItem } from './evidence.ts';
import { flag, instant, name, page, pageQuery, text } from './fields.ts';
import { operation } from './operation.ts';
import { runFacts, runSpec } from './run-facts.ts';
import { ticketAction, ticketKind, ticketStatus } from './ticket-states.ts';

/** The fields of a ticket that events set. */
export const ticketFields = z.object({
  title: z.string(),
  description: z.string().nullable(),
  criteria: z.union([z.string(), z.array(z.string())]).nullable(),
  due_at: z.string().nullable(),
  labels: z.array(z.string()),
  priority: z.number().int(),
  blocked_by: z.array(z.string()),
  deadlines: deadlines.nullable(),
  max_rounds: z.number().int().nullable().describe("Null for the policy's."),
  requester: z.string(),
  steward: z.string().describe("Gets the ticket when it is blocked: the requester, or a source's `default_acceptor`."),
  executor: z.string().nullable(),
  pool: z.string().nullable(),
  acceptor: z.string(),
  run: runSpec.nullable(),
});
export type TicketFields = z.infer<typeof ticketFields>;

export const ticketEvent = z.object({
  task_code: z.string(),
  seq: z.number().int(),
  action: ticketAction,
  from_status: ticketStatus.nullable(),
  to_status: ticketStatus,
  actor: z.string(),
  via: z.string().nullable().describe('The sender, when it spoke for `actor`.'),
  receipt_id: z.string().nullable(),
  reason: z.string().nullable(),
  evidence_ref: z.string().nullable(),
  evidence: z.array(evidenceItem).nullable(),
  lease_s: z.number().int().nullable(),
  changes: ticketFields.partial().nullable().describe('The fields that this event set. A dispatch omits blank ones.'),
  facts: runFacts.nullable().describe('For a run: its cause, proof and address.'),
  trace_id: z.string(),
  created_at: z.string(),
  hash: z.string().describe('SHA-256 over this event and the hash of the one before.'),
});
export type TicketEvent = z.infer<typeof ticketEvent>;

export const cloudEvent = z.object({
  specversion: z.literal('1.0'),
  id: z.string(),
  source: z.literal('/countersign/tasks'),
  type: z.string().describe('`countersign.task.` and the action.'),
  subject: z.string(),
  time: z.string(),
  traceparent: z.string(),
  data: ticketEvent,
});
export type CloudEvent = z.infer<typeof cloudEvent>;

export const ticket = ticketFields.extend({
  task_code: z.string(),
  kind: ticketKind,
  status: ticketStatus,
  owner_id: z.string().nullable().describe('Whose move it is.'),
  seq: z.number().int(),
  lease_expires_at: z.string().nullable(),
  trace_id: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type Ticket = z.infer<typeof ticket>;

export const ticketWithEvents = ticket.extend({
  events: z.array(ticketEvent),
  waiting_on: z.array(z.string()).describe('Those of `blocked_by` that are not accepted yet.'),
  pool_is_empty: z
    .literal(true)
    .optional()
    .describe('It waits in a pool with no enabled member but its acceptor, so nobody can start it.'),
  next_moves: z.array(ticketAction).describe('The actions open to the caller now.'),
});
export type TicketWithEvents = z.infer<typeof ticketWithEvents>;

const oneCommand = z.record(z.string(), z.unknown());
const newOrRepeated = {
  statuses: [200, 201],
  status: ({ outcome }: { outcome: string }): number => (outcome === 'created' || outcome === 'applied' ? 201 : 200),
};

export const dispatchTask = operation({
  service: 'task-service',
  name: 'tasks.dispatch',
  grouped: true,
  access: 'actor',
  scope: 'request',
  input: z.object({ body: oneCommand }),
  output: answer,
  http: {
    method: 'POST',
    path: '/v1/tasks',
    summary: 'Dispatch a ticket; a repeat answers 200',
    documentedBody: dispatchCommand.partial({ type: true }).omit({ run: true }),
    ...newOrRepeated,
  },
});

export const sendReceipt = operation({
  service: 'task-service',
  name: 'tasks.receipt',
  grouped: true,
  access: 'actor',
  scope: ['request', 'work', 'judge'],
  input: z.object({ params: z.object({ task_code: taskCode }), body: oneCommand }),
  output: answer,
  http: {
    method: 'POST',
    path: '/v1/tasks/{task_code}/receipts',
    summary: 'Act on a ticket; a repeat answers 200',
    documentedBody: receiptCommand.partial({ type: true, task_code: true }).omit({ facts: true }),
    ...newOrRepeated,
  },
});

export const sendCommands = operation({
  service: 'task-service',
  name: 'tasks.commands',
  access: 'actor',
  scope: ['request', 'work', 'judge'],
  input: z.object({ body: z.array(z.unknown()).max(COMMANDS_PER_ARRAY_MAX) }),
  output: z.array(answer),
  http: {
    method: 'POST',
    path: '/v1/commands',
    summary: 'Send dispatches and receipts in order, and get an answer for each',
    documentedBody: z.array(command).max(COMMANDS_PER_ARRAY_MAX),
  },
});

export const getTask = operation({
  service: 'task-service',
  name: 'tasks.get',
  access: 'actor',
  input: z.object({ params: z.object({ task_code: taskCode }) }),
  output: ticketWithEvents,
  http: { method: 'GET', path: '/v1/tasks/{task_code}', summary: 'A ticket with its events' },
});

export const listTasks = operation({
  service: 'task-service',
  name: 'tasks.list',
  access: 'actor',
  input: z.object({
    query: z.strictObject({
      status: ticketStatus.optional(),
      owner: name.optional(),
      kind: ticketKind.optional().describe('By default, tasks and only those runs that need a person.'),
      q: text(200).optional().describe('Words that are all in the code, title or description.'),
      open: flag.optional().describe('Not yet accepted or cancelled.'),
      overdue: flag.optional().describe("Open, and past its due time or its state's deadline."),
      requester: name.optional(),
      executor: name.optional(),
      acceptor: name.optional(),
      pool: name.optional(),
      label: text(64).optional(),
      blocked_by: taskCode.optional().describe('Open tickets that depend on this one.'),
      since: instant.optional().describe('Created at or after.'),
      until: instant.optional().describe('Created before.'),
      ...pageQuery,
    }),
  }),
  output: page(ticket),
  http: { method: 'GET', path: '/v1/tasks', summary: 'List tickets, newest first' },
});
