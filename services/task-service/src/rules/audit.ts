import { isDeepStrictEqual } from 'node:util';
import { ticketAction, type EvidenceItem, type Ticket, type TicketEvent } from '@countersign/contracts';
import { hashEvent } from './chain.ts';
import { evolve, ticketOf, type TicketState } from './state.ts';
import { statesFor, TRANSITIONS } from './transitions.ts';

/** Replays a ticket's events, and says in what they break the rules or disagree with the stored ticket. */
export function auditTicket(stored: Ticket, events: readonly TicketEvent[]): string[] {
  let state: TicketState | undefined;
  for (const event of events) {
    const fault = auditEvent(state, event);
    if (fault) return [`event ${event.seq} ${fault}`];
    state = evolve(state, event);
  }
  if (!state) return ['it has no events'];
  return Object.entries(ticketOf(state))
    .filter(([field, value]) => !isDeepStrictEqual(value, stored[field as keyof Ticket]))
    .map(([field]) => `its ${field} is not what its events give`);
}

function auditEvent(state: TicketState | undefined, event: TicketEvent): string | undefined {
  const { seq, action, actor, from_status, to_status } = event;
  const expected = (state?.seq ?? 0) + 1;
  if (seq !== expected) return `stands where event ${expected} should`;
  if (event.hash !== hashEvent(event, state?.hash)) return 'does not match its hash';
  if (from_status !== (state?.status ?? null)) return 'does not start from the status before it';
  if (!ticketAction.safeParse(action).success) return 'has an unknown action';
  if (!state)
    return action === 'dispatch' && ['draft', 'dispatched'].includes(to_status) ? undefined : 'is no dispatch';

  const { to = state.status, needs } = TRANSITIONS[action];
  const arrives = to_status === to || (action === 'reassign' && to_status === 'dispatched');
  if (!arrives || !statesFor(action, state.fields.run !== null).includes(state.status)) {
    return `goes from ${from_status} to ${to_status}, which "${action}" cannot`;
  }
  if (needs && !event[needs]) return `lacks its ${needs}`;
  if (action === 'accept' && (actor !== state.fields.acceptor || state.workers.includes(actor))) {
    return `is an acceptance by ${actor}, who is not an independent acceptor`;
  }
  return undefined;
}

/** The hashes of the stored files that an event or receipt cites. */
export function uploadsIn({ evidence }: { evidence?: readonly EvidenceItem[] | null }): string[] {
  return evidence?.flatMap((item) => (item.kind === 'upload' ? [item.sha256] : [])) ?? [];
}
