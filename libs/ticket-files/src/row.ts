import { explainIssues, dispatchCommand, type DispatchCommand, type TicketStatus } from '@countersign/contracts';
import type { RowValues } from './columns.ts';

const FINISHED = new Set<TicketStatus | undefined>(['accepted', 'closed', 'cancelled']);
const UNDER_WAY = new Set<TicketStatus | undefined>(['in_progress', 'submitted', 'blocked', 'returned']);

const PRIORITIES = new Map(
  Object.entries({ urgent: 2, 紧急: 2, high: 1, 高: 1, normal: 0, medium: 0, 中: 0, 普通: 0, low: -1, 低: -1 }),
);

export type Reading =
  | { readonly kind: 'finished' }
  | { readonly kind: 'invalid'; readonly message: string }
  /** `note` applies if the ticket turns out to be new. */
  | { readonly kind: 'dispatch'; readonly command: DispatchCommand; readonly note?: string };

/** A file can open a ticket, but not move it: only its executor can say that it started, and its acceptor that it is done. */
export function readRow({ status, priority: priorityText, ...fields }: RowValues): Reading {
  if (FINISHED.has(status)) return { kind: 'finished' };
  const priority = priorityText === undefined ? undefined : priorityOf(priorityText);
  if (Number.isNaN(priority))
    return {
      kind: 'invalid',
      message: 'priority: write a whole number, or urgent (紧急), high (高), normal (中) or low (低).',
    };
  // A claimed ticket shows both its pool and who took it from there, even once it is dispatched again.
  const isClaimed = Boolean(status && status !== 'draft' && fields.pool && fields.executor);
  const { data: command, error } = dispatchCommand.safeParse({
    type: 'dispatch',
    ...fields,
    executor: isClaimed ? undefined : fields.executor,
    priority,
    draft: status === 'draft' || undefined,
  });
  if (!command) return { kind: 'invalid', message: explainIssues(error) };
  if (isClaimed)
    return {
      kind: 'dispatch',
      command,
      note: `it is ${status} with ${fields.executor} in the file, and starts here as dispatched, in its pool.`,
    };
  const note = UNDER_WAY.has(status) ? `it is ${status} in the file, and starts here as dispatched.` : undefined;
  return { kind: 'dispatch', command, note };
}

function priorityOf(text: string): number {
  const plain = text.normalize('NFKC').trim().toLowerCase();
  return PRIORITIES.get(plain) ?? (/^[+-]?\d+(\.0{1,2})?$/.test(plain) ? Number(plain) : NaN);
}
