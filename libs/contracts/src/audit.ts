import { z } from 'zod';
import { commandError, taskCode } from './commands.ts';
import { name, page, pageQuery, text } from './fields.ts';
import { operation } from './operation.ts';
import { ticketAction } from './ticket-states.ts';
import { ticket, ticketEvent } from './tickets.ts';

const AUDIT_TIMEOUT_MS = 60_000;
export const HEADS_PER_REQUEST_MAX = 5000;

const stretch = z.object({ query: z.strictObject({ cursor: pageQuery.cursor }) });

export const auditFault = z.object({ task_code: z.string(), fault: z.string() });
export type AuditFault = z.infer<typeof auditFault>;

export const verifyReport = z.object({
  tickets: z.number().int(),
  events: z.number().int(),
  files: z.number().int(),
  faults: z.array(auditFault),
  next_cursor: z.string().nullable(),
});
export type VerifyReport = z.infer<typeof verifyReport>;

export const verifyLedger = operation({
  service: 'task-service',
  name: 'ledger.verify',
  access: 'admin',
  input: stretch,
  output: verifyReport,
  http: { method: 'GET', path: '/v1/verify', summary: 'Check the next stretch of the ledger' },
  timeoutMs: AUDIT_TIMEOUT_MS,
});

export const verifyTicket = operation({
  service: 'task-service',
  name: 'tasks.verify',
  access: 'actor',
  input: z.object({ params: z.object({ task_code: taskCode }) }),
  output: verifyReport.pick({ events: true, faults: true }),
  http: { method: 'GET', path: '/v1/tasks/{task_code}/verify', summary: "Check one ticket's hash chain and rules" },
});

const number = z.number().int().describe("The ticket's place in the ledger. Numbers rise, with gaps.");

export const ticketHistory = z.object({ number, ticket, events: z.array(ticketEvent) });
export type TicketHistory = z.infer<typeof ticketHistory>;

export const exportHistories = operation({
  service: 'task-service',
  name: 'ledger.histories',
  access: 'actor',
  input: stretch,
  output: page(ticketHistory),
  http: { method: 'GET', path: '/v1/audit/histories', summary: 'The next stretch of tickets, with their events' },
  timeoutMs: AUDIT_TIMEOUT_MS,
});

/** A ticket's last event at some time. Its hash covers all the events before it. */
export const ticketHead = z.object({ number, task_code: taskCode, seq: z.int32(), hash: text(200) });
export type TicketHead = z.infer<typeof ticketHead>;

export const listHeads = operation({
  service: 'task-service',
  name: 'ledger.heads',
  access: 'actor',
  input: stretch,
  output: page(ticketHead),
  http: { method: 'GET', path: '/v1/audit/heads', summary: 'The next stretch of a checkpoint' },
  timeoutMs: AUDIT_TIMEOUT_MS,
});

export const checkHeads = operation({
  service: 'task-service',
  name: 'ledger.check-heads',
  access: 'actor',
  scope: 'read',
  input: z.object({ body: z.array(ticketHead).max(HEADS_PER_REQUEST_MAX) }),
  output: z.object({ faults: z.array(auditFault) }),
  http: { method: 'POST', path: '/v1/audit/heads/check', summary: "Check that the ledger holds a checkpoint's events" },
  timeoutMs: AUDIT_TIMEOUT_MS,
});

export const refusedAttempt = commandError.extend({
  task_code: z.string(),
  actor: z.string(),
  via: z.string().nullable(),
  receipt_id: z.string(),
  action: ticketAction,
  created_at: z.string(),
});
export type RefusedAttempt = z.infer<typeof refusedAttempt>;

export const listRefusals = operation({
  service: 'task-service',
  name: 'ledger.refusals',
  access: 'actor',
  input: z.object({ query: z.strictObject({ task_code: taskCode.optional(), actor: name.optional(), ...pageQuery }) }),
  output: page(refusedAttempt),
  http: { method: 'GET', path: '/v1/refusals', summary: 'Receipts that the rules refused, newest first' },
});
