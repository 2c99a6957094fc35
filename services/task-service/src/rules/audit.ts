import { isDeepStrictEqual } from 'node:util';
import { ticketAction } from '@countersign/contracts';
import type { AuditFault, EvidenceItem, Ticket, TicketEvent, TicketHead } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';
import { hashEvent } from './chain.ts';
import { evolve, ticketOf, type TicketState } from './state.ts';
import { statesFor, TRANSITIONS } from './transitions.ts';

/** Replays a ticket's events, and says in what they break the rules or disagree with the stored ticket. */
export function auditTicket(stored: Ticket, events: readonly TicketEvent[]): string[] {
  try {
    return replay(stored, events);
  } catch (error) {
    // Forged events may have any shape, and one of them must not hide the faults of other tickets.
    return [`its events cannot be replayed: ${messageOf(error)}`];
  }
}

/** Compares a checkpoint's line with the ticket's event of that `seq`. Without `found`, there is no such ticket. */
export function checkHead(
  { task_code, seq, hash }: Omit<TicketHead, 'number'>,
  found: { hash: string | null | undefined } | undefined,
): AuditFault[] {
  if (!found) return [{ task_code, fault: 'it is in the checkpoint, but has been deleted' }];
  if (!found.hash) return [{ task_code, fault: `its event ${seq} is in the checkpoint, but has been deleted` }];
  return found.hash === hash
    ? []
    : [{ task_code, fault: `its history up to event ${seq} differs from the checkpoint` }];
}

function replay(stored: Ticket, events: readonly TicketEvent[]): string[] {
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

  const { to = state.status, by, needs } = TRANSITIONS[action];
  const arrives = to_status === to || (action === 'reassign' && to_status === 'dispatched');
  if (!arrives || !statesFor(action, state.fields.run !== null).includes(state.status)) {
    return `goes from ${from_status} to ${to_status}, which "${action}" cannot`;
  }
  if (needs && !event[needs]) return `lacks its ${needs}`;
  const { acceptor, executor, run } = state.fields;
  if (by === 'acceptor' && (actor !== acceptor || state.workers.some((id) => id === actor || id === event.via))) {
    return `is a verdict by ${actor}, who is not an independent acceptor`;
  }
  if (action === 'submit' && !run && actor !== executor) return `is a submission by ${actor}, who is not its executor`;
  return undefined;
}

/** The hashes of the stored files that an event or receipt cites. */
export function uploadsIn({ evidence }: { evidence?: readonly EvidenceItem[] | null }): string[] {
  return evidence?.flatMap((item) => (item.kind === 'upload' ? [item.sha256] : [])) ?? [];
}
