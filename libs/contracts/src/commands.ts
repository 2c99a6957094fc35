import { z } from 'zod';
import { filledText, instant, name, text } from './fields.ts';
import { runFacts, runSpec } from './run-facts.ts';
import { ticketAction, ticketStatus } from './ticket-states.ts';

export const COMMANDS_PER_ARRAY_MAX = 1000;

/** `.` and `..` cannot be a segment of a URL's path, even when encoded. */
export const taskCode = text(200).regex(
  /^(?!\.\.?$)(?!\s)\P{Cc}+(?<!\s)$/u,
  'must not be empty, "." or "..", hold control characters, or start or end with a space',
);

const content = {
  title: filledText(500),
  description: text(20_000).optional(),
  criteria: z.union([text(10_000), z.array(filledText(1000)).max(50)]).optional(),
  due_at: instant.optional(),
  labels: z.array(filledText(64)).max(32).optional(),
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
  expected_seq: z.number().int().min(1).optional().describe('The last `seq` that the sender saw.'),
  executor: name.optional().describe('For `reassign` and `dispatch`.'),
  pool: name.optional().describe('For `reassign` and `dispatch`, instead of `executor`.'),
  acceptor: name.optional().describe('For `reassign`.'),
  ...content,
  title: content.title.optional().describe('For `amend`, as are `description`, `criteria`, `due_at` and `labels`.'),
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
  task_not_found: 404,
  wrong_state: 409,
  stale_seq: 409,
  receipt_conflict: 409,
  not_your_move: 403,
  not_independent: 403,
  cannot_speak_for: 403,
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
