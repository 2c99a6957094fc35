import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Client, MoveDetails, Seen } from '@countersign/client';
import { addComment, Refusal, type TicketAction, type TicketWithEvents } from '@countersign/contracts';
import { standingNow, wholeOf } from './ticket-view.ts';
import { tool, type Answer, type Tool } from './tool.ts';

// These schemas only name the fields, to keep the list of tools short. The ledger checks the values.
const text = z.string();
const seen = { task_code: text, seq: z.number().describe("The ticket's seq as you last saw it") };
const assignment = { executor: text.optional(), pool: text.optional(), acceptor: text.optional() };

/** An hour: a model may think for a long time between two calls. */
const LEASE_S = 3600;

/** The same call makes the same key, so a retry is a duplicate. Parsing has put the fields in the schema's order. */
const keyOf = (...call: unknown[]): string => `mcp-${hash('sha256', JSON.stringify(call)).slice(0, 32)}`;

async function move(
  client: Client,
  action: TicketAction,
  { task_code, seq, ...details }: Seen & MoveDetails,
): Promise<Answer> {
  const receipt_id = keyOf(action, seq, details);
  const moved = await client.act({ task_code, seq }, action, { ...details, receipt_id });
  return {
    outcome: moved.outcome,
    task_code,
    status: moved.status,
    seq: moved.seq,
    ...(await standingNow(client, task_code)),
  };
}

async function startNamed(client: Client, task_code: string, key: string, lease_s: number): Promise<TicketWithEvents> {
  const receipt_id = keyOf('start', key);
  const { seq } = await client.act(await client.seenFor(task_code, { receipt_id }), 'start', { receipt_id, lease_s });
  const now = await client.ticket(task_code);
  if (now.status === 'in_progress' && now.events.findLast(({ action }) => action === 'start')?.seq === seq) return now;
  throw new Refusal(
    409,
    'key_used',
    `The claim with this key has ended: ${task_code} is ${now.status}. Use a new key.`,
  );
}

export const WRITE_TOOLS: Readonly<Record<string, Tool>> = {
  create_ticket: tool({
    description: 'Ask for work. Give an executor or a pool. The acceptor, by default you, judges it.',
    input: z.strictObject({
      task_code: text.describe('A new code of your choice, such as OPS-101'),
      title: text,
      description: text.optional(),
      criteria: z.array(text).optional().describe('What the acceptor will check'),
      ...assignment,
      due_at: text.optional().describe('ISO 8601 with a zone'),
      priority: z.number().optional(),
      labels: z.array(text).optional(),
      blocked_by: z.array(text).optional().describe('Codes that must be accepted first'),
    }),
    run: async (client, ticket) => ({
      ...(await client.dispatch(ticket)),
      ...(await standingNow(client, ticket.task_code)),
    }),
  }),

  claim: tool({
    description:
      'Start a ticket: the one named, or else your next, returned ones included. It is yours until the lease ends.',
    input: z.strictObject({
      key: text.min(1).describe('A new random string. Reuse it only to retry this call'),
      task_code: text.optional(),
      pool: text.optional(),
      lease_s: z.number().optional().describe('Default 3600'),
    }),
    async run(client, { key, task_code, pool, lease_s = LEASE_S }) {
      const ticket = task_code
        ? await startNamed(client, task_code, key, lease_s)
        : await client.claim({ key, pool, lease_s });
      if (!ticket) return { outcome: 'nothing_to_claim', next_moves: [{ tool: 'inbox' }, { tool: 'create_ticket' }] };
      return { outcome: 'claimed', ...(await wholeOf(client, ticket)) };
    },
  }),

  heartbeat: tool({
    description: 'Renew your lease on a ticket in progress.',
    input: z.strictObject(seen),
    run: async (client, ticket) => ({
      ...(await client.heartbeat(ticket)),
      ...(await standingNow(client, ticket.task_code)),
    }),
  }),

  comment: tool({
    description: 'Add a note to a ticket, without moving it. The same text is added once.',
    input: z.strictObject({ task_code: text, text }),
    async run(client, { task_code, text: note }) {
      const { created } = await client.call(addComment, {
        params: { task_code },
        body: { text: note, comment_id: keyOf(note) },
      });
      return { outcome: created ? 'created' : 'duplicate', ...(await standingNow(client, task_code)) };
    },
  }),

  block: tool({
    description: 'Say that you cannot go on, and what you need. The ticket goes to its requester.',
    input: z.strictObject({ ...seen, reason: text }),
    run: (client, input) => move(client, 'block', input),
  }),

  submit: tool({
    description:
      'Hand in your work with evidence_ref, a report, or both. It is done only once its acceptor accepts it.',
    input: z.strictObject({
      ...seen,
      evidence_ref: text.optional().describe('A link, commit or hash that the acceptor can check'),
      report: text.optional().describe('The result itself, stored as a file'),
    }),
    async run(client, { report, ...input }) {
      const evidence = report?.trim()
        ? [await client.upload('report.md', new TextEncoder().encode(report))]
        : undefined;
      return move(client, 'submit', { ...input, evidence });
    },
  }),

  review: tool({
    description: 'As acceptor, judge submitted work after checking its evidence. Never possible on your own work.',
    input: z.strictObject({
      ...seen,
      action: z.enum(['accept', 'return']),
      reason: text.optional().describe('Required to return'),
    }),
    run: (client, { action, ...input }) => move(client, action, input),
  }),

  manage_ticket: tool({
    description:
      'As requester: dispatch a draft or blocked ticket, reassign, amend, cancel, or close an accepted one. As executor: release it.',
    input: z.strictObject({
      ...seen,
      action: z.enum(['dispatch', 'reassign', 'amend', 'cancel', 'close', 'release']),
      reason: text.optional().describe('Required to reassign, amend or cancel'),
      ...assignment,
      title: text.optional(),
      description: text.optional(),
      due_at: text.optional(),
      priority: z.number().optional(),
      blocked_by: z.array(text).optional(),
    }),
    run: (client, { action, ...input }) => move(client, action, input),
  }),
};
