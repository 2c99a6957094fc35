import type { Scope, TicketAction, TicketStatus } from '@countersign/contracts';

export interface Transition {
  readonly from: readonly TicketStatus[];
  /** Absent where the action keeps the state. */
  readonly to?: TicketStatus;
  /** A manager is the requester, the steward or a coordinator. */
  readonly by: 'manager' | 'executor' | 'acceptor';
  readonly needs?: 'reason' | 'evidence_ref';
}

export const UNFINISHED = ['draft', 'dispatched', 'in_progress', 'submitted', 'blocked', 'returned'] as const;

export const TRANSITIONS: Readonly<Record<TicketAction, Transition>> = {
  dispatch: { from: ['draft', 'blocked'], to: 'dispatched', by: 'manager' },
  start: { from: ['dispatched', 'returned'], to: 'in_progress', by: 'executor' },
  block: { from: ['dispatched', 'in_progress', 'returned'], to: 'blocked', by: 'executor', needs: 'reason' },
  submit: { from: ['in_progress'], to: 'submitted', by: 'executor', needs: 'evidence_ref' },
  accept: { from: ['submitted'], to: 'accepted', by: 'acceptor' },
  return: { from: ['submitted'], to: 'returned', by: 'acceptor', needs: 'reason' },
  close: { from: ['accepted'], to: 'closed', by: 'manager' },
  cancel: { from: UNFINISHED, to: 'cancelled', by: 'manager', needs: 'reason' },
  reassign: { from: UNFINISHED, by: 'manager', needs: 'reason' },
  release: { from: ['in_progress'], to: 'dispatched', by: 'executor' },
  amend: { from: UNFINISHED, by: 'manager', needs: 'reason' },
};

const SCOPE_OF: Record<Transition['by'], Scope> = { manager: 'request', executor: 'work', acceptor: 'judge' };

export const scopeFor = (action: TicketAction): Scope => SCOPE_OF[TRANSITIONS[action].by];

/** Where runs differ. A returned run may be live, so it is never blocked, which means that nothing went out. */
const RUN_SOURCES: Partial<Record<TicketAction, readonly TicketStatus[]>> = {
  // The scheduler records a slot that it skips as a draft, which no other service acts on.
  block: ['draft', 'dispatched', 'in_progress'],
  accept: ['submitted', 'returned'],
  cancel: ['dispatched', 'blocked', 'returned'],
  reassign: [],
  release: [],
  amend: [],
};

/** The states in which an action is open. */
export function statesFor(action: TicketAction, isRun: boolean): readonly TicketStatus[] {
  return (isRun ? RUN_SOURCES[action] : undefined) ?? TRANSITIONS[action].from;
}
