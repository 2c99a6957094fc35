import { z } from 'zod';
import { EVIDENCE_ITEMS_MAX, evidenceItem } from './evidence.ts';
import { filledText, instant, name, text } from './fields.ts';
import { runFacts, runSpec } from './run-facts.ts';
import { ticketAction, ticketStatus } from './ticket-states.ts';

export const COMMANDS_PER_ARRAY_MAX = 1000;

/** `.` and `..` cannot be a segment of a URL's path, even when encoded. */
export const taskCode = text(200).regex(
  /^(?!\.\.?$)(?!\s)\P{Cc}+(?<!\s)$/u,
  'must not be empty, "." or "..", hold control characters, or start or end with a space',
);

const YEAR_S = 366 * 86_400;
const allowance = z.number().int().min(1).max(YEAR_S).optional();

export const deadlines = z
  .strictObject({
    dispatched_s: allowance,
    in_progress_s: allowance,
    submitted_s: allowance,
    returned_s: allowance,
    blocked_s: allowance,
  })
  .describe('Seconds allowed in each state. Then its owner is reminded, and after twice as long it is escalated.');
export type Deadlines = z.infer<typeof deadlines>;

export const leaseSeconds = z.number().int().min(1).max(604_800);
export const maxRounds = z.number().int().min(1).max(100);

/** As JSON it has to fit a spreadsheet's cell, or one ticket would fail every export. */
const criteriaList = z
  .array(filledText(1000))
  .max(50)
  .refine((list) => JSON.stringify(list).length <= 30_000, 'must hold at most 30,000 characters in all');

const content = {
  title: filledText(500),
  description: text(20_000).optional(),
  criteria: z.union([text(10_000), criteriaList]).optional(),
  due_at: instant.optional(),
  labels: z.array(filledText(64)).max(32).optional(),
  priority: z.number().int().min(-1000).max(1000).optional().describe('Higher is claimed first; 0 by default.'),
  blocked_by: z.array(taskCode).max(50).optional().describe('Tickets that must be accepted before this one starts.'),
  deadlines: deadlines.optional(),
};

const envelope = {
  task_code: taskCode,
  actor: name.optional().describe('The actor for whom the sender speaks; by default the sender.'),
  traceparent: z.string().max(512).optional().describe('W3C trace context. A malformed one starts a new trace.'),
};

export const dispatchCommand = z.strictObject({
  type: z.literal('dispatch'),
  ...envelope,
  ...content,
  executor: name.optional(),
  pool: name.optional(),
  acceptor: name.optional(),
  draft: z.boolean().optional(),
  max_rounds: maxRounds.optional().describe('Returns and lapsed leases after which it is blocked for a person.'),
  run: runSpec.optional().describe('Set by the scheduler alone.'),
});
export type DispatchCommand = z.infer<typeof dispatchCommand>;

export const receiptCommand = z.strictObject({
  type: z.literal('receipt'),
  ...envelope,
  receipt_id: filledText(200),
  action: ticketAction,
  reason: text(4000).optional(),
  evidence_ref: text(4000).optional(),
  evidence: z
    .array(evidenceItem)
    .max(EVIDENCE_ITEMS_MAX)
    .optional()
    .describe('Beside `evidence_ref`, or instead of it.'),
  lease_s: leaseSeconds.optional().describe('For `start`: the ticket is released unless a heartbeat comes in time.'),
  expected_seq: z.number().int().min(1).optional().describe('The last `seq` that the sender saw.'),
  executor: name.optional().describe('For `reassign` and `dispatch`.'),
  pool: name.optional().describe('For `reassign` and `dispatch`, instead of `executor`.'),
  acceptor: name.optional().describe('For `reassign`.'),
  ...content,
  title: content.title
    .optional()
    .describe('For `amend`, as are the other fields of a dispatch that describe the work.'),
  due_at: instant.nullable().optional(),
  facts: runFacts.optional().describe("Set by the publisher's services alone."),
});
export type ReceiptCommand = z.infer<typeof receiptCommand>;

export const command = z.discriminatedUnion('type', [dispatchCommand, receiptCommand]);
export type Command = z.infer<typeof command>;

/** Each reason to refuse a command, with its HTTP status. */
export const COMMAND_REFUSALS = {
  invalid_command: 400,
  evidence_required: 400,
  reason_required: 400,
  executor_required: 400,
  unknown_actor: 400,
  executor_is_acceptor: 400,
  unknown_blocker: 400,
  unknown_upload: 400,
  task_not_found: 404,
  waiting_on_others: 409,
  dependency_cycle: 409,
  wrong_state: 409,
  stale_seq: 409,
  receipt_conflict: 409,
  not_your_move: 403,
  not_independent: 403,
  cannot_speak_for: 403,
  scope_required: 403,
  unknown_source: 403,
  internal_error: 500,
} as const;
export type CommandRefusalCode = keyof typeof COMMAND_REFUSALS;

export const commandError = z.object({
  code: z.enum(Object.keys(COMMAND_REFUSALS) as CommandRefusalCode[]),
  message: z.string(),
});
export type CommandError = z.infer<typeof commandError>;

export const answer = z.object({
  outcome: z.enum(['created', 'exists', 'applied', 'duplicate', 'refused']),
  task_code: z.string().nullable().describe('Null when the command was unreadable.'),
  receipt_id: z.string().optional(),
  status: ticketStatus.optional().describe("The ticket's state; for a duplicate, the one that the receipt gave it."),
  seq: z.number().int().optional(),
  differs: z.array(z.string()).optional(),
  error: commandError.optional(),
});
export type Answer = z.infer<typeof answer>;
