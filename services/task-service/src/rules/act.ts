import type {
  Caller,
  CommandError,
  ReceiptCommand,
  RunFacts,
  TicketAction,
  TicketFields,
} from '@countersign/contracts';
import { checkBlockers, checkStartable } from './dependencies.ts';
import { checkAssignment, checkNames, describeParty, isParty, type Context } from './parties.ts';
import { AMENDABLE, evidenceRefOf } from './read-command.ts';
import { ownerOf, refuse, type Decision, type TicketState } from './state.ts';
import { statesFor, TRANSITIONS } from './transitions.ts';

export function decideReceipt(state: TicketState, receipt: ReceiptCommand, context: Context): Decision {
  const { action, expected_seq, reason = null, lease_s } = receipt;
  const { task_code, status, seq, workers } = state;
  if (expected_seq !== undefined && expected_seq !== seq) {
    const message = `${task_code} has moved on: it is at seq ${seq}, not ${expected_seq}. ${standing(state, context)}`;
    return refuse('stale_seq', `${message} Read it again before you act.`);
  }
  if (receipt.criteria !== undefined && status !== 'draft') {
    return refuse('wrong_state', `Criteria are fixed at dispatch. Cancel ${task_code} and dispatch a new ticket.`);
  }
  const closed =
    checkMove(state, action, context) ??
    (action === 'start' ? checkStartable(state, context.lookup) : checkBlockers(receipt, context.lookup));
  if (closed) return { error: closed };

  const changes = changesOf(state, receipt, context);
  const handedOver = action === 'reassign' && changes?.executor !== undefined;
  const to_status = handedOver ? 'dispatched' : (TRANSITIONS[action].to ?? status);
  if (action === 'dispatch' || action === 'reassign') {
    const error =
      checkNames(receipt, context) ??
      checkAssignment({ ...state.fields, ...changes }, { isDraft: to_status === 'draft', workers });
    if (error) return { error };
  }
  const facts = factsOf(state, receipt, context);
  const evidence = receipt.evidence?.length ? receipt.evidence : null;
  return {
    move: { action, to_status, changes, facts, reason, evidence_ref: evidenceRefOf(receipt), evidence, lease_s },
  };
}

/** Why this actor cannot take this action now, if there is a reason: first the state, then the party. */
export function checkMove(
  state: TicketState,
  action: TicketAction,
  { actor, via }: Pick<Context, 'actor' | 'via'>,
): CommandError | undefined {
  const { task_code, fields, status, workers } = state;
  const states = statesFor(action, fields.run !== null);
  if (!states.includes(status)) {
    const rule = states.length > 0 ? `needs a ticket that is ${states.join(' or ')}` : 'does not apply to a run';
    return { code: 'wrong_state', message: `"${action}" ${rule}. ${standing(state, { actor })}` };
  }
  const { by } = TRANSITIONS[action];
  const worker = by === 'acceptor' ? workers.find((id) => id === actor.id || id === via?.id) : undefined;
  if (worker) {
    const message = `${worker} worked on ${task_code}, so someone else must judge it: its acceptor is ${fields.acceptor}.`;
    return { code: 'not_independent', message };
  }
  // A system relays the words of others; a person or an agent that uses another's name does the work itself.
  const proxy =
    by === 'acceptor' && [actor, via].find((party) => party && !isRelay(party) && state.proxies.includes(party.id));
  if (proxy) {
    const message = `${proxy.id} worked on ${task_code} in another's name, so someone else must judge it. Reassign it to another acceptor.`;
    return { code: 'not_independent', message };
  }
  if (action === 'start' && actor.id === fields.acceptor) {
    return {
      code: 'not_independent',
      message: `${actor.id} is the acceptor of ${task_code}, so someone else must do it.`,
    };
  }
  if (state.capped && (action === 'dispatch' || action === 'reassign') && actor.kind !== 'human') {
    const message = `${task_code} reached its cap on rounds, so only a person may send it on. Ask a coordinator.`;
    return { code: 'not_your_move', message };
  }
  const takesFromPool = action === 'start' && !fields.executor && actor.pools.includes(fields.pool ?? '');
  if (takesFromPool || isParty(by, fields, actor)) return undefined;
  const message = `Only ${describeParty(by, fields)} may ${action} ${task_code}.${lapseOf(state, actor.id)}`;
  return { code: 'not_your_move', message };
}

const isRelay = ({ kind }: Pick<Caller, 'kind'>): boolean => kind === 'system' || kind === 'service';

export function standing(state: TicketState, { actor }: Pick<Context, 'actor'>): string {
  const owner = ownerOf(state);
  return `${state.task_code} is ${state.status}${owner ? `, and the move is with ${owner}` : ''}.${lapseOf(state, actor.id)}`;
}

function lapseOf({ lapses }: TicketState, id: string): string {
  const at = lapses?.get(id);
  return at ? ` Your lease ended at ${at}, so the ticket was released. Claim again, and send heartbeats in time.` : '';
}

function changesOf({ fields }: TicketState, receipt: ReceiptCommand, { actor }: Context): Partial<TicketFields> | null {
  const { action, executor, pool, acceptor } = receipt;
  if (fields.run) return null;
  if (action === 'start') return fields.executor ? null : { executor: actor.id };
  if (action === 'release') return fields.pool ? { executor: null } : null;
  if (action !== 'amend' && !executor && !pool && !acceptor) return null;
  return {
    ...Object.fromEntries(
      AMENDABLE.flatMap((field) => (receipt[field] === undefined ? [] : [[field, receipt[field]]])),
    ),
    ...(pool ? { executor: null, pool } : executor && executor !== fields.executor ? { executor, pool: null } : {}),
    ...(acceptor ? { acceptor } : {}),
  };
}

/** A run's status is a function of its last event, so closing or cancelling one carries its outcome forward. */
function factsOf(state: TicketState, { action, facts }: ReceiptCommand, { now }: Context): RunFacts | null {
  const { run } = state.fields;
  if (!run || (action !== 'close' && action !== 'cancel')) return facts ?? null;
  if (state.status !== 'dispatched') return state.facts;
  // Calling off a run that has already failed once, or is late, must not lift the effective rate.
  const inAdvance = state.seq === 1 && now <= run.not_after;
  return facts ?? { reason_code: 'cancelled', skip: inAdvance ? 'planned' : 'unplanned' };
}
