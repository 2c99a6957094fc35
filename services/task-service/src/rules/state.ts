import type { CommandError, CommandRefusalCode, RunFacts, Ticket, TicketEvent } from '@countersign/contracts';
import type { TicketFields, TicketStatus } from '@countersign/contracts';

/** All that the rules know of a ticket. It is a fold over the ticket's events, and nothing else. */
export interface TicketState {
  readonly task_code: string;
  readonly trace_id: string;
  readonly fields: TicketFields;
  readonly status: TicketStatus;
  readonly seq: number;
  readonly hash: string;
  /** The ticket as its dispatch made it, for comparing repeats. */
  readonly opening: { readonly fields: TicketFields; readonly draft: boolean; readonly at: string };
  /** Whoever has ever started or submitted it. */
  readonly workers: readonly string[];
  /** What the last event says about a run, less the bulky parts. */
  readonly facts: RunFacts;
  readonly updated_at: string;
}

/** What the rules decide about an event. The ledger adds who, when and the place in the chain. */
export type Move = Pick<TicketEvent, 'action' | 'to_status' | 'changes' | 'facts' | 'reason' | 'evidence_ref'>;

export type Decision = { readonly move: Move } | { readonly error: CommandError };

export function refuse(code: CommandRefusalCode, message: string): { error: CommandError } {
  return { error: { code, message } };
}

export function evolve(state: TicketState | undefined, event: TicketEvent): TicketState {
  const { task_code, trace_id, seq, hash, action, actor, changes, to_status: status, created_at: at } = event;
  const fields = state && !changes ? state.fields : ({ ...state?.fields, ...changes } as TicketFields);
  const workers = state?.workers ?? [];
  const works = (action === 'start' || action === 'submit') && !workers.includes(actor);
  const { reason_code, may_be_live, proof, url, skip } = event.facts ?? {};
  return {
    task_code,
    trace_id,
    fields,
    status,
    seq,
    hash,
    opening: state?.opening ?? { fields, draft: status === 'draft', at },
    workers: works ? [...workers, actor] : workers,
    facts: { reason_code, may_be_live, proof, url, skip },
    updated_at: at,
  };
}

/** Whose move it is. Nobody's while a ticket waits in a pool, or once it is finished. */
export function ownerOf({ status, fields }: Pick<TicketState, 'status' | 'fields'>): string | null {
  switch (status) {
    case 'draft':
      return fields.requester;
    case 'dispatched':
    case 'in_progress':
      return fields.executor;
    case 'submitted':
      return fields.acceptor;
    case 'blocked':
      return fields.steward;
    // The pipeline never resends a returned run by itself: that takes a person's word.
    case 'returned':
      return fields.run ? fields.steward : fields.executor;
    case 'accepted':
    case 'closed':
    case 'cancelled':
      return null;
  }
}

export function ticketOf(state: TicketState): Ticket {
  const { task_code, fields, status, seq, trace_id, opening, updated_at } = state;
  const kind = fields.run ? 'run' : 'task';
  return {
    task_code,
    kind,
    status,
    owner_id: ownerOf(state),
    seq,
    ...fields,
    trace_id,
    created_at: opening.at,
    updated_at,
  };
}
