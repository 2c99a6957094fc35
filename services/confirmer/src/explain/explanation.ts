import { runStatusOf } from '@countersign/contracts';
import type { RunExplanation, RunSpec, ServiceName, TicketEvent } from '@countersign/contracts';
import type { TicketStatus, TicketWithEvents } from '@countersign/contracts';
import { timelineOf } from './timeline.ts';

const NEXT_STEPS: Partial<Record<TicketStatus, { what: string; by: readonly ServiceName[] }>> = {
  dispatched: {
    what: 'its text to be written and approved, then for its turn to be sent',
    by: ['generator', 'dispatcher'],
  },
  in_progress: { what: 'the dispatcher to get it to the platform', by: ['dispatcher'] },
  submitted: { what: "the platform's proof", by: ['confirmer'] },
};

export function servicesNeeded(status: TicketStatus): readonly ServiceName[] {
  return NEXT_STEPS[status]?.by ?? [];
}

function blockerOf(status: TicketStatus, silent: readonly ServiceName[]): ServiceName | undefined {
  return servicesNeeded(status).find((name) => silent.includes(name));
}

export function waitingFor(status: TicketStatus, silent: readonly ServiceName[]): string | null {
  const blocker = blockerOf(status, silent);
  return blocker ? `the ${blocker} service, which is not answering` : (NEXT_STEPS[status]?.what ?? null);
}

export interface Circumstances {
  readonly silent: readonly ServiceName[];
  /** The review ticket that holds the run up, if one does. */
  readonly review?: string;
  readonly now: Date;
}

/** Everything is read from the ticket's events, so it needs no tracing backend. */
export function explain(
  ticket: TicketWithEvents,
  run: RunSpec,
  { silent, review, now }: Circumstances,
): RunExplanation {
  const { task_code, trace_id, seq, updated_at, events } = ticket;
  const last = events.at(-1);
  const facts = last?.facts ?? {};
  const status = runStatusOf(ticket.status, facts.skip !== undefined);
  const isLost = status === 'FAILED' || status === 'SKIPPED';
  const waiting_for = review ? `the review ${review}` : waitingFor(ticket.status, silent);
  const deadline = facts.deadline ?? run.not_after;
  const overdue = waiting_for !== null && deadline < now.toISOString();
  const may_be_live = facts.may_be_live ?? false;
  const post = `The post of "${run.schedule}" on "${run.channel}"`;
  const summaries = {
    PENDING: `${post} has not been sent yet.`,
    RUNNING: `${post} ${ticket.status === 'submitted' ? 'was sent, and is not confirmed yet' : 'is being sent'}.`,
    SUCCESS: `${post} is confirmed, with ${facts.proof} proof.`,
    FAILED: `${post} failed${may_be_live ? ', but may be live' : ', and no reader has it'}.`,
    SKIPPED: `${post} was skipped${facts.skip === 'planned' ? ', as planned' : ''}. Nothing was sent.`,
  };

  function advise(): string[] {
    const blocker = blockerOf(ticket.status, silent);
    if (blocker) return [`Restart the ${blocker} service; its log has the cause. The run then goes on by itself.`];
    if (review) return [`Approve or return it before ${deadline}; countersign review list shows its text.`];
    if (overdue) return [`Search the services' logs for ${trace_id}, and look for dead letters.`];
    if (waiting_for) return [`Nothing yet: it has until ${deadline}.`];
    if (!isLost || ticket.status === 'cancelled' || facts.skip === 'planned') return [];
    const giveUp = `To give it up, cancel it: countersign task cancel ${task_code} --reason TEXT`;
    const retry = `send it again: countersign run retry ${task_code}`;
    const isAboutText =
      (status === 'FAILED' && last?.actor === 'generator') || facts.reason_code?.startsWith('content_');
    if (!may_be_live && isAboutText) return [afterAnEdit(run), `If the cause was elsewhere, ${retry}`, giveUp];
    if (!may_be_live) return [`Mend the cause, then ${retry}`, giveUp];
    return [
      'Look on the platform first: sending it again may post it twice.',
      `If it is there, say so: countersign run attest ${task_code}`,
      `If it is not, send it again: countersign run retry ${task_code}`,
    ];
  }

  return {
    task_code,
    schedule: run.schedule,
    channel: run.channel,
    due_at: run.due_at,
    status,
    reason_code: facts.reason_code ?? null,
    reason: last?.reason ?? null,
    may_be_live,
    proof: facts.proof ?? null,
    url: facts.url ?? null,
    trace_id,
    seq,
    updated_at,
    summary: summaries[status],
    cause: isLost ? causeOf(events) : null,
    waiting_for,
    overdue,
    advice: advise(),
    timeline: timelineOf(run, events),
  };
}

/** A run keeps the version that fired it, so sending it again would repeat a fault of the schedule. */
function afterAnEdit({ schedule, schedule_version, slot, due_at }: RunSpec): string {
  const command = slot.startsWith('manual-')
    ? `cancel it and trigger anew, on all channels: countersign schedule trigger ${schedule}`
    : `fire the slot anew: countersign schedule backfill ${schedule} --from ${due_at} --until ${due_at}`;
  return `This run keeps version ${schedule_version} of the schedule. If you correct the schedule, ${command}`;
}

/** Cancelling a failed run leaves its cause as it was. */
function causeOf(events: readonly TicketEvent[]): string | null {
  const last = events.at(-1);
  const isAfterSetback = last?.to_status === 'cancelled' && ['returned', 'blocked'].includes(last.from_status ?? '');
  return (isAfterSetback ? events.at(-2) : last)?.reason ?? null;
}
