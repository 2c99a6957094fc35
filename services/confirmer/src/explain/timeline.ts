import type { RunSpec, RunStep, TicketEvent } from '@countersign/contracts';

const REPLY_CHARS_MAX = 200;

/** A run's events, with its due time and each send put among them. */
export function timelineOf({ due_at, schedule, schedule_version }: RunSpec, events: readonly TicketEvent[]): RunStep[] {
  const detail = `Version ${schedule_version} of "${schedule}".`;
  const steps: RunStep[] = [];
  const listed = new Set<string>();
  for (const { created_at, seq, actor, action, reason, evidence_ref, facts } of events) {
    const parts = facts?.report?.parts ?? [];
    for (const [index, { key, sent_at, reply, doubt }] of parts.entries()) {
      // A later attempt's report repeats the parts that were proven before it.
      if (listed.has(key + sent_at)) continue;
      listed.add(key + sent_at);
      const outcome = reply
        ? `HTTP ${reply.status} ${reply.body.slice(0, REPLY_CHARS_MAX).toWellFormed()}`
        : `no reply. ${doubt ?? ''}`;
      const sent = `Part ${index + 1} of ${parts.length + (facts?.report?.unsent?.count ?? 0)}: ${outcome}`;
      steps.push({ at: sent_at, seq: null, actor, step: 'send', detail: sent.trim() });
    }
    const evidence =
      action === 'submit' && facts?.deadline ? `Proof is awaited until ${facts.deadline}.` : evidence_ref;
    steps.push({ at: created_at, seq, actor, step: action, detail: [reason, evidence].filter(Boolean).join(' ') });
  }
  // A run that is written ahead of its time is dispatched before it is due.
  const before = steps.filter(({ at }) => at < due_at).length;
  return steps.toSpliced(before, 0, { at: due_at, seq: null, actor: 'scheduler', step: 'due', detail });
}
