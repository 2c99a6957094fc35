import type { Deadlines, Notice } from '@countersign/contracts';
import type { TicketState } from './state.ts';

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
    alarms.push({ kind: 'reminder', cause: 'due', at }, { kind: 'escalation', cause: 'due', at });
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
