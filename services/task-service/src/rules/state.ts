import { LEDGER_ACTOR } from '@countersign/contracts';
import type { CommandError, CommandRefusalCode, RunFacts, Ticket, TicketEvent } from '@countersign/contracts';
import type { TicketFields, TicketStatus } from '@countersign/contracts';

/** The fields that a dispatch may leave blank. Its event omits them. */
export const BLANK_FIELDS = {
  description: null,
  criteria: null,
  due_at: null,
  labels: [],
  priority: 0,
  blocked_by: [],
  deadlines: null,
  max_rounds: null,
  executor: null,
  pool: null,
  run: null,
} satisfies Partial<TicketFields>;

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
  /** Whoever has sent a start or a submission in another's name. */
  readonly proxies: readonly string[];
  /** The start that the work in progress follows from. */
  readonly stint: { readonly seq: number; readonly lease_s: number | null } | undefined;
  /** When each executor's lease ended, until it starts again. */
  readonly lapses: ReadonlyMap<string, string> | undefined;
  /** Returns and lapsed leases, since it was dispatched or a person last sent it on from the cap. */
  readonly rounds: number;
  /** The ledger blocked it at the cap on rounds, and it is blocked still. */
  readonly capped: boolean;
  /** When its present owner got it in its present state. */
  readonly entered_at: string;
  /** What the last event says about a run, less the bulky parts. */
  readonly facts: RunFacts;
  readonly updated_at: string;
}

/** What the rules decide about an event. The ledger adds who, when and the place in the chain. */
export type Move = Pick<TicketEvent, 'action' | 'to_status' | 'changes' | 'facts' | 'reason' | 'evidence_ref'> &
  Partial<Pick<TicketEvent, 'evidence' | 'lease_s'>>;

/** Marks the ledger's `block` at the cap on rounds. No receipt made that event, so no key is taken. */
export const AT_CAP = 'max_rounds';

export type Decision = { readonly move: Move } | { readonly error: CommandError };

export function refuse(code: CommandRefusalCode, message: string): { error: CommandError } {
  return { error: { code, message } };
}

export function evolve(state: TicketState | undefined, event: TicketEvent): TicketState {
  const { task_code, trace_id, seq, hash, action, actor, via, changes, to_status: status, created_at: at } = event;
  const fields =
    state && !changes ? state.fields : ({ ...(state?.fields ?? BLANK_FIELDS), ...changes } as TicketFields);
  const { workers = [], proxies = [] } = state ?? {};
  const works = action === 'start' || action === 'submit';
  const { reason_code, may_be_live, proof, url, skip } = event.facts ?? {};
  const byLedger = actor === LEDGER_ACTOR;
  const isRound = action === 'return' || (action === 'release' && byLedger);
  const capped = status === 'blocked' && (state?.capped === true || (byLedger && event.receipt_id === AT_CAP));
  const stays = status === state?.status && ownerOf({ status, fields }) === ownerOf(state);
  return {
    task_code,
    trace_id,
    fields,
    status,
    seq,
    hash,
    opening: state?.opening ?? { fields, draft: status === 'draft', at },
    workers: works && !workers.includes(actor) ? [...workers, actor] : workers,
    proxies: works && via && !proxies.includes(via) ? [...proxies, via] : proxies,
    stint: action === 'start' ? { seq, lease_s: event.lease_s } : status === 'in_progress' ? state?.stint : undefined,
    lapses: state && lapsesAfter(state, event),
    rounds: capped ? 0 : (state?.rounds ?? 0) + Number(isRound),
    capped,
    entered_at: stays ? state.entered_at : at,
    facts: { reason_code, may_be_live, proof, url, skip },
    updated_at: at,
  };
}

function lapsesAfter(
  { lapses, fields }: TicketState,
  { action, actor, created_at }: TicketEvent,
): TicketState['lapses'] {
  if (action === 'release' && actor === LEDGER_ACTOR) return new Map(lapses).set(fields.executor ?? '', created_at);
  if (action !== 'start' || !lapses?.has(actor)) return lapses;
  return new Map([...lapses].filter(([id]) => id !== actor));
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

/** Heartbeats are not events, so the end of a lease is the one thing that the events do not give. */
export function ticketOf(state: TicketState): Omit<Ticket, 'lease_expires_at'> {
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
