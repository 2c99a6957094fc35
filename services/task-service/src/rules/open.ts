import { isDeepStrictEqual } from 'node:util';
import type { DispatchCommand, TicketFields } from '@countersign/contracts';
import { checkBlockers } from './dependencies.ts';
import { checkAssignment, checkNames, RUN_ACCEPTOR, RUN_EXECUTOR, type Context } from './parties.ts';
import { AMENDABLE } from './read-command.ts';
import { BLANK_FIELDS, type Decision, type TicketState } from './state.ts';

const COMPARED = [...AMENDABLE, 'max_rounds', 'executor', 'pool', 'acceptor'] as const;

export function decideDispatch(dispatch: DispatchCommand, context: Context): Decision {
  const { id, default_acceptor } = context.actor;
  const { deadlines } = context.policy;
  const fields = fieldsOf(dispatch, { requester: id, steward: default_acceptor ?? id, deadlines });
  const isDraft = dispatch.draft ?? false;
  const error =
    checkNames(dispatch, context) ??
    checkAssignment(fields, { isDraft, workers: [] }) ??
    checkBlockers(dispatch, context.lookup);
  if (error) return { error };
  const to_status = isDraft ? 'draft' : 'dispatched';
  const changes = withoutBlanks(fields);
  return { move: { action: 'dispatch', to_status, changes, facts: null, reason: null, evidence_ref: null } };
}

/** The fields in which a repeat differs from the first dispatch. What it omits gets the defaults of that time. */
export function differences(repeat: DispatchCommand, { opening }: TicketState): string[] {
  const fields = fieldsOf(repeat, opening.fields);
  const differs: string[] = COMPARED.filter((field) => !isDeepStrictEqual(fields[field], opening.fields[field]));
  return (repeat.draft ?? false) === opening.draft ? differs : [...differs, 'draft'];
}

function withoutBlanks(fields: TicketFields): Partial<TicketFields> {
  const blanks: Record<string, unknown> = BLANK_FIELDS;
  const filled: Record<string, unknown> = {};
  for (const field in fields) {
    const value = fields[field as keyof TicketFields];
    if (Array.isArray(value) ? value.length > 0 : value !== blanks[field]) filled[field] = value;
  }
  return filled;
}

function fieldsOf(
  dispatch: DispatchCommand,
  defaults: Pick<TicketFields, 'requester' | 'steward' | 'deadlines'>,
): TicketFields {
  const { title, description, criteria, due_at, labels, executor, pool, acceptor, run } = dispatch;
  const { requester, steward } = defaults;
  // The confirmer watches over runs.
  const deadlines = run ? null : (dispatch.deadlines ?? defaults.deadlines);
  return {
    title,
    description: description || null,
    criteria: criteria?.length ? criteria : null,
    due_at: run?.due_at ?? due_at ?? null,
    labels: labels ?? BLANK_FIELDS.labels,
    priority: dispatch.priority ?? 0,
    blocked_by: dispatch.blocked_by ?? BLANK_FIELDS.blocked_by,
    deadlines: deadlines && Object.keys(deadlines).length > 0 ? deadlines : null,
    max_rounds: dispatch.max_rounds ?? null,
    requester,
    steward,
    executor: run ? RUN_EXECUTOR : (executor ?? null),
    pool: pool ?? null,
    acceptor: run ? RUN_ACCEPTOR : (acceptor ?? steward),
    run: run ?? null,
  };
}
