import {
  hasRole,
  LEDGER_ACTOR,
  type Caller,
  type Command,
  type CommandError,
  type TicketFields,
  type TicketPolicy,
} from '@countersign/contracts';
import type { Lookup } from './dependencies.ts';
import type { Transition } from './transitions.ts';

export const RUN_EXECUTOR = 'dispatcher';
export const RUN_ACCEPTOR = 'confirmer';
const RUN_PIPELINE = new Set(['scheduler', 'generator', RUN_EXECUTOR]);

/** Who acts, and what the rules need to know about the world. */
export interface Context {
  readonly actor: Caller;
  /** The sender, when it speaks for `actor`. */
  readonly via: Pick<Caller, 'id' | 'kind'> | null;
  readonly now: string;
  readonly isActor: (id: string) => boolean;
  readonly policy: TicketPolicy;
  readonly lookup: Lookup;
}

export function isParty(party: Transition['by'], fields: TicketFields, actor: Caller): boolean {
  const { id } = actor;
  if (party === 'acceptor') return id === fields.acceptor;
  if (id === LEDGER_ACTOR) return true;
  // It dispatches a blocked run again once the channel works, or on a person's word.
  if (fields.run && id === RUN_EXECUTOR) return true;
  if (party === 'executor') return fields.run ? RUN_PIPELINE.has(id) : id === fields.executor;
  if (fields.run && id === 'scheduler') return true;
  return id === fields.requester || id === fields.steward || hasRole(actor, 'coordinator');
}

export function describeParty(party: Transition['by'], fields: TicketFields): string {
  if (party === 'acceptor') return `its acceptor, ${fields.acceptor},`;
  if (party === 'manager') return `${[...new Set([fields.requester, fields.steward])].join(', ')} or a coordinator`;
  return fields.executor ? `its executor, ${fields.executor},` : `the member of the pool ${fields.pool} who starts it`;
}

/** Refuses an assignment that names nobody, or that would let someone accept their own work. */
export function checkAssignment(
  { executor, pool, acceptor, run }: TicketFields,
  { isDraft, workers }: { isDraft: boolean; workers: readonly string[] },
): CommandError | undefined {
  if (run) return undefined;
  if (!isDraft && !executor && !pool) {
    return { code: 'executor_required', message: 'Give an executor or a pool, or save it with draft: true.' };
  }
  if (workers.includes(acceptor)) {
    const message = `${acceptor} has worked on this ticket, and so can never accept it. Name another acceptor.`;
    return { code: 'not_independent', message };
  }
  if (executor !== acceptor) return undefined;
  const message = `${acceptor} cannot be both executor and acceptor. Name another acceptor; the default is the requester.`;
  return { code: 'executor_is_acceptor', message };
}

export function checkNames({ executor, acceptor }: Command, { actor, isActor }: Context): CommandError | undefined {
  const unknown = [executor, acceptor].find((id) => id !== undefined && id !== actor.id && !isActor(id));
  return unknown === undefined ? undefined : unknownActor(unknown);
}

export function unknownActor(id: string): CommandError {
  return {
    code: 'unknown_actor',
    message: `There is no actor "${id}", or it is disabled. Check the id, or ask an admin.`,
  };
}
