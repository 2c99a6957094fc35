import type { TicketEvent, TicketPolicy } from '@countersign/contracts';
import type { Move, TicketState } from './state.ts';

/** The ledger's own move once `last` has used up the rounds. Only a person sends a run again, so runs have no cap. */
export function blockAtCap({ fields, rounds }: TicketState, last: TicketEvent, policy: TicketPolicy): Move | undefined {
  if (last.action !== 'return' && last.action !== 'release') return undefined;
  if (fields.run || rounds < (fields.max_rounds ?? policy.max_rounds)) return undefined;
  const reason = `It has come back ${rounds} times, which is the cap on rounds. A person must dispatch it again, reassign it or cancel it.`;
  return { action: 'block', to_status: 'blocked', reason, changes: null, facts: null, evidence_ref: null };
}
