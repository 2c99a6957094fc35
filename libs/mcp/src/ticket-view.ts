import type { Client } from '@countersign/client';
import { Refusal, type TicketAction, type TicketWithEvents } from '@countersign/contracts';
import type { Answer, NextMove } from './tool.ts';

/** Of events and of comments: a model pays for every token that it reads. */
const LATEST = 10;

const MOVES: Partial<Record<TicketAction, NextMove[]>> = {
  start: [{ tool: 'claim' }],
  submit: [{ tool: 'submit' }, { tool: 'heartbeat' }],
  block: [{ tool: 'block' }],
  accept: [{ tool: 'review', action: 'accept' }],
  return: [{ tool: 'review', action: 'return' }],
};

export function withoutBlanks(record: object): Record<string, unknown> {
  const isBlank = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : (value ?? '') === '');
  return Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value)));
}

/** Where a ticket stands, and what the caller may do about it. */
function standingOf(ticket: TicketWithEvents): Answer {
  const { task_code, status, seq, owner_id, lease_expires_at, waiting_on, pool_is_empty } = ticket;
  return {
    ...withoutBlanks({ task_code, status, seq, owner_id, lease_expires_at, waiting_on, pool_is_empty }),
    next_moves: ticket.next_moves.flatMap((action) => MOVES[action] ?? { tool: 'manage_ticket', action }),
  };
}

export async function wholeOf(client: Client, ticket: TicketWithEvents): Promise<Answer> {
  const { task_code, title, description, criteria, requester, executor, pool, acceptor, due_at, labels, events } =
    ticket;
  const comments = await client.comments(task_code).catch(unread);
  const verdict = events.findLast(({ action }) => action === 'submit' || action === 'return');
  return {
    ...withoutBlanks({ task_code, title, description, criteria, requester, executor, pool, acceptor, due_at, labels }),
    ...withoutBlanks({
      returned_because: verdict?.action === 'return' ? verdict.reason : null,
      events: events
        .slice(-LATEST)
        .map(({ seq, action, actor, reason, evidence_ref, evidence }) =>
          withoutBlanks({ seq, action, actor, reason, evidence_ref, evidence }),
        ),
      ...('unread' in comments
        ? { comments_unread: comments.unread }
        : {
            comments: comments.slice(-LATEST).map(({ actor, text }) => ({ actor, text })),
            earlier_comments: comments.length > LATEST ? comments.length - LATEST : null,
          }),
    }),
    ...standingOf(ticket),
  };
}

/** After a move or a refusal. The move stands even if the ticket cannot be read now, so that failure is only told. */
export async function standingNow(client: Client, task_code: string): Promise<Answer> {
  return client
    .ticket(task_code)
    .then(standingOf, (error: unknown) => ({ ...unread(error), next_moves: [{ tool: 'inbox' }] }));
}

function unread(error: unknown): { unread: string } {
  if (!(error instanceof Refusal)) throw error;
  return { unread: error.message };
}
