import { z } from 'zod';
import {
  command as commandShape,
  explainIssues,
  hasScope,
  lacksScope,
  REVIEW_CODE_PREFIX,
  RUN_CODE_PREFIX,
  storable,
} from '@countersign/contracts';
import type { Answer, Caller, Command, CommandError, DispatchCommand } from '@countersign/contracts';
import type { ReceiptCommand, TicketAction } from '@countersign/contracts';
import { scopeFor, TRANSITIONS } from './transitions.ts';

export const AMENDABLE = [
  'title',
  'description',
  'criteria',
  'due_at',
  'labels',
  'priority',
  'blocked_by',
  'deadlines',
] as const;
const ASSIGNABLE = ['executor', 'pool', 'acceptor'] as const;
type TicketField = (typeof AMENDABLE | typeof ASSIGNABLE)[number];

const FIELDS: readonly TicketField[] = [...AMENDABLE, ...ASSIGNABLE];
const FIELDS_OF: Partial<Record<TicketAction, readonly TicketField[]>> = {
  dispatch: ['executor', 'pool'],
  reassign: ASSIGNABLE,
  amend: AMENDABLE,
};

const compiledShape = z.compile(commandShape, { strict: true });

/** Checks all that can be checked without the ticket. Such a refusal is not remembered, so its key stays free. */
export function readCommand(value: unknown, sender: Caller): { command: Command } | { answer: Answer } {
  const { data: command, error: issues } = compiledShape.safeParse(withoutNulls(value));
  if (!command) return { answer: refusalOf(value, invalid(explainIssues(issues))) };
  const error =
    (command.type === 'dispatch' ? checkDispatch(command, sender) : checkReceipt(command, sender)) ??
    (command.executor && command.pool ? invalid('Give executor or pool, not both.') : undefined) ??
    checkScope(command, sender) ??
    checkDelegation(command, sender);
  return error ? { answer: refusalOf(command, error) } : { command };
}

/** Many serialisers write null for a field that is not set. Only in what an amendment changes can it mean "clear". */
function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || !value || Array.isArray(value) || !Object.values(value).includes(null)) return value;
  const kept: readonly string[] = 'action' in value && value.action === 'amend' ? AMENDABLE : [];
  return Object.fromEntries(Object.entries(value).filter(([field, given]) => given !== null || kept.includes(field)));
}

/** Echoes as much of the key as is readable, so that the sender can match the answer. */
export function refusalOf(value: unknown, error: CommandError): Answer {
  const { task_code, receipt_id } = (value ?? {}) as Record<string, unknown>;
  return {
    outcome: 'refused',
    task_code: typeof task_code === 'string' ? storable(task_code, 200) : null,
    receipt_id: typeof receipt_id === 'string' ? storable(receipt_id, 200) : undefined,
    error,
  };
}

export function invalid(message: string): CommandError {
  return { code: 'invalid_command', message };
}

function checkDispatch({ task_code, run }: DispatchCommand, sender: Caller): CommandError | undefined {
  if (sender.kind !== 'service' && task_code.startsWith(REVIEW_CODE_PREFIX)) {
    return invalid(`Codes that start with "${REVIEW_CODE_PREFIX}" are for reviews of posts. Use another code.`);
  }
  if (sender.kind === 'service' || !(run || task_code.startsWith(RUN_CODE_PREFIX))) return undefined;
  return invalid(
    `The field run, and codes that start with "${RUN_CODE_PREFIX}", are the scheduler's. Use another code.`,
  );
}

function checkReceipt(receipt: ReceiptCommand, sender: Caller): CommandError | undefined {
  const { action } = receipt;
  if (receipt.facts && sender.kind !== 'service') return invalid("facts: only the publisher's services set it.");
  const allowed = FIELDS_OF[action] ?? [];
  const given = FIELDS.filter((field) => receipt[field] !== undefined);
  const stray = given.find((field) => !allowed.includes(field));
  if (stray) return invalid(`${stray}: "${action}" does not change it. Use amend or reassign.`);
  const { needs } = TRANSITIONS[action];
  if (receipt.lease_s && action !== 'start') return invalid('lease_s: only "start" takes a lease.');
  if (needs && !(needs === 'reason' ? shows(receipt.reason) : evidenceRefOf(receipt))) {
    return needs === 'reason'
      ? { code: 'reason_required', message: `"${action}" needs a reason. Say why in reason.` }
      : {
          code: 'evidence_required',
          message: '"submit" needs evidence. Put a link or a hash in evidence_ref, or list it in evidence.',
        };
  }
  if ((action === 'amend' || action === 'reassign') && given.length === 0) {
    return invalid(`"${action}" needs one of: ${allowed.join(', ')}.`);
  }
  return undefined;
}

/** The receipt's own `evidence_ref`, or else one that points at the first item of its evidence. */
export function evidenceRefOf({ evidence_ref, evidence }: ReceiptCommand): string | null {
  if (evidence_ref && shows(evidence_ref)) return evidence_ref;
  const first = evidence?.[0];
  return !first ? null : first.kind === 'link' ? first.url : `sha256:${first.sha256}`;
}

/** Whether a reader would see anything: zero-width characters are as blank as spaces. */
function shows(text = ''): boolean {
  return /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(text);
}

function checkScope(command: Command, sender: Caller): CommandError | undefined {
  const scope = command.type === 'dispatch' ? 'request' : scopeFor(command.action);
  return hasScope(sender, scope) ? undefined : { code: 'scope_required', message: lacksScope([scope]) };
}

function checkDelegation({ actor }: Command, { id, kind, speaks_for }: Caller): CommandError | undefined {
  if (actor === undefined || actor === id || kind === 'service' || speaks_for.includes(actor)) return undefined;
  return {
    code: 'cannot_speak_for',
    message: `${id} may not speak for ${actor}. An admin can add that to speaks_for.`,
  };
}
