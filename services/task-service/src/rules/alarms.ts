import type { Caller, Deadlines, Notice } from '@countersign/contracts';
import { ownerOf, type TicketState } from './state.ts';

export interface Alarm extends Pick<Notice, 'kind' | 'cause'> {
  readonly at: string;
}

/** Whether the ticket can ever be owed a notice. A run's due time is when it starts, and the confirmer watches it. */
export function hasAlarms({ fields, capped }: TicketState): boolean {
  return capped || (!fields.run && (fields.due_at !== null || fields.deadlines !== null));
}

/** The notices that a ticket is owed if it stays as it is, earliest first. */
export function alarmsOf(state: TicketState): Alarm[] {
  const { status, fields, entered_at, capped } = state;
  if (!hasAlarms(state) || ['draft', 'accepted', 'closed', 'cancelled'].includes(status)) return [];
  const alarms: Alarm[] = [];
  if (capped) alarms.push({ kind: 'escalation', cause: 'rounds', at: entered_at });
  if (fields.due_at) {
    const at = fields.due_at;
    alarms.push({ kind: 'reminder', cause: 'due', at });
    // Whoever gets a ticket that is late already is reminded, but not reported.
    if (entered_at < at) alarms.push({ kind: 'escalation', cause: 'due', at });
  }
  const allowedS = fields.deadlines?.[`${status}_s` as keyof Deadlines];
  if (allowedS) {
    const after = (times: number): string => new Date(Date.parse(entered_at) + times * allowedS * 1000).toISOString();
    alarms.push(
      { kind: 'reminder', cause: 'deadline', at: after(1) },
      { kind: 'escalation', cause: 'deadline', at: after(2) },
    );
  }
  return alarms.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

export function lateAt(state: TicketState): string | undefined {
  return alarmsOf(state).find(({ kind }) => kind === 'reminder')?.at;
}

/**
 * A reminder goes to whoever has the move. An escalation goes over their head: to the steward, or else to the
 * coordinators, or else to the admins. So does a reminder that nobody could act on, as in a pool with no members.
 * `actors` are enabled ones.
 */
export function recipientsOf({ kind, cause }: Alarm, state: TicketState, actors: readonly Caller[]): string[] {
  const { steward, pool, acceptor } = state.fields;
  const owner = ownerOf(state);
  const idsOf = (test: (actor: Caller) => boolean): string[] => actors.filter(test).map(({ id }) => id);
  if (kind === 'reminder') {
    const movers = idsOf(({ id, pools }) => (owner ? id === owner : pools.includes(pool ?? '') && id !== acceptor));
    if (movers.length > 0) return movers;
  }
  const canStepIn = (actor: Caller): boolean => actor.kind === 'human' && (cause === 'rounds' || actor.id !== owner);
  const ranks: ((actor: Caller) => boolean)[] = [
    ({ id }) => id === steward,
    ({ roles }) => roles.includes('coordinator'),
    ({ roles }) => roles.includes('admin'),
  ];
  return ranks.map((holds) => idsOf((actor) => holds(actor) && canStepIn(actor))).find((ids) => ids.length > 0) ?? [];
}
