import { isDeepStrictEqual } from 'node:util';
import type { DispatchCommand, TicketFields } from '@countersign/contracts';
import { checkAssignment, checkNames, RUN_ACCEPTOR, RUN_EXECUTOR, type Context } from './parties.ts';
import type { Decision, TicketState } from './state.ts';

const COMPARED = ['title', 'description', 'criteria', 'due_at', 'labels', 'executor', 'pool', 'acceptor'] as const;

export function decideDispatch(dispatch: DispatchCommand, context: Context): Decision {
  const { id, default_acceptor } = context.actor;
  const changes = fieldsOf(dispatch, { requester: id, steward: default_acceptor ?? id });
  const isDraft = dispatch.draft ?? false;
  const error = checkNames(dispatch, context) ?? checkAssignment(changes, { isDraft, workers: [] });
  if (error) return { error };
  const to_status = isDraft ? 'draft' : 'dispatched';
  return { move: { action: 'dispatch', to_status, changes, facts: null, reason: null, evidence_ref: null } };
}

/** The fields in which a repeat differs from the first dispatch. What it omits gets the defaults of that time. */
export function differences(repeat: DispatchCommand, { opening }: TicketState): string[] {
  const fields = fieldsOf(repeat, opening.fields);
  const differs: string[] = COMPARED.filter((field) => !isDeepStrictEqual(fields[field], opening.fields[field]));
  return (repeat.draft ?? false) === opening.draft ? differs : [...differs, 'draft'];
}

function fieldsOf(
  { title, description, criteria, due_at, labels, executor, pool, acceptor, run }: DispatchCommand,
  { requester, steward }: Pick<TicketFields, 'requester' | 'steward'>,
): TicketFields {
  return {
    title,
    description: description || null,
    criteria: criteria?.length ? criteria : null,
    due_at: run?.due_at ?? due_at ?? null,
    labels: labels ?? [],
    requester,
    steward,
    executor: run ? RUN_EXECUTOR : (executor ?? null),
    pool: pool ?? null,
    acceptor: run ? RUN_ACCEPTOR : (acceptor ?? steward),
    run: run ?? null,
  };
}
