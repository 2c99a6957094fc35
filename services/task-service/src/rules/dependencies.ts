import type { Command, CommandError, TicketStatus } from '@countersign/contracts';
import type { TicketState } from './state.ts';

/** Another ticket, as far as those that depend on it care. */
export interface Blocker {
  readonly status: TicketStatus;
  readonly blocked_by: readonly string[];
}

export type Lookup = (code: string) => Blocker | undefined;

/** A ticket never leaves these, so a blocker that is seen in one needs no lock. */
export const DONE: readonly TicketStatus[] = ['accepted', 'closed'];

export function waitingOn(blockers: readonly string[], lookup: Lookup): string[] {
  return blockers.filter((code) => !DONE.some((status) => status === lookup(code)?.status));
}

export function checkStartable({ task_code, fields }: TicketState, lookup: Lookup): CommandError | undefined {
  const waiting = waitingOn(fields.blocked_by, lookup);
  if (waiting.length === 0) return undefined;
  const advice = 'Start it then under a new receipt_id, or have its requester amend blocked_by.';
  return {
    code: 'waiting_on_others',
    message: `${task_code} waits for ${waiting.join(', ')} to be accepted. ${advice}`,
  };
}

/** Blockers must exist, and none of them may wait for this ticket in turn. */
export function checkBlockers({ type, task_code, blocked_by }: Command, lookup: Lookup): CommandError | undefined {
  if (!blocked_by) return undefined;
  const unknown = blocked_by.find((code) => code !== task_code && !lookup(code));
  if (unknown !== undefined) {
    return { code: 'unknown_blocker', message: `blocked_by: there is no ticket "${unknown}". Dispatch it first.` };
  }
  // Nothing waits for a ticket that is only now being made.
  const through = blockerLeadingTo(task_code, blocked_by, type === 'dispatch' ? () => undefined : lookup);
  if (through === undefined) return undefined;
  const cause = through === task_code ? 'a ticket cannot wait for itself' : `${through} already waits for ${task_code}`;
  return { code: 'dependency_cycle', message: `blocked_by: ${cause}, so it could never start. Leave ${through} out.` };
}

function blockerLeadingTo(target: string, blockers: readonly string[], lookup: Lookup): string | undefined {
  // A map's iterator also visits what is added meanwhile.
  const reachedThrough = new Map(blockers.map((code) => [code, code]));
  for (const [code, through] of reachedThrough) {
    if (code === target) return through;
    const blocker = lookup(code);
    if (!blocker || DONE.includes(blocker.status)) continue;
    for (const next of blocker.blocked_by) if (!reachedThrough.has(next)) reachedThrough.set(next, through);
  }
  return undefined;
}
