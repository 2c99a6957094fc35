import { hasScope, ticketAction, type Caller, type TicketAction } from '@countersign/contracts';
import { checkMove } from './act.ts';
import type { TicketState } from './state.ts';
import { scopeFor } from './transitions.ts';

/** The actions that the rules would allow this caller now, given what each needs. */
export function nextMoves(state: TicketState, actor: Caller, isWaiting: boolean): TicketAction[] {
  return ticketAction.options.filter(
    (action) =>
      hasScope(actor, scopeFor(action)) &&
      !(action === 'start' && isWaiting) &&
      !checkMove(state, action, { actor, via: null }),
  );
}
