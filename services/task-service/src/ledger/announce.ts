import {
  EVENTS_SUBJECT,
  REVIEW_CODE_PREFIX,
  reviewsMoved,
  runsDispatched,
  runsSettled,
  runsSubmitted,
} from '@countersign/contracts';
import type { CloudEvent, RunEvent, RunSpec, TicketEvent, TicketStatus, Topic } from '@countersign/contracts';
import type { UnitCore } from '@countersign/messaging';

/** Who takes a run on from each state. */
const NEXT_STEP: Partial<Record<TicketStatus, Topic<RunEvent>>> = {
  dispatched: runsDispatched,
  submitted: runsSubmitted,
  accepted: runsSettled,
  returned: runsSettled,
  blocked: runsSettled,
  cancelled: runsSettled,
};

/** Its id is the event's hash: a repeat keeps it, and no other event can have it, even after a restore. */
export function cloudEventOf(event: TicketEvent, traceparent: string): CloudEvent {
  return {
    specversion: '1.0',
    id: event.hash,
    source: '/countersign/tasks',
    type: `countersign.task.${event.action}`,
    subject: event.task_code,
    time: event.created_at,
    traceparent,
    data: event,
  };
}

export function publishEvent(unit: UnitCore, event: TicketEvent, traceparent: string): void {
  unit.publish(EVENTS_SUBJECT, cloudEventOf(event, traceparent));
  const { task_code, actor, via } = event;
  if (task_code.startsWith(REVIEW_CODE_PREFIX) && (via ?? actor) !== 'generator') {
    unit.send(reviewsMoved, { task_code, traceparent });
  }
}

export function announceRun(unit: UnitCore, run: RunSpec, event: TicketEvent, traceparent: string): void {
  const { task_code, seq, to_status: status, reason, facts } = event;
  const topic = NEXT_STEP[status];
  if (topic) unit.send(topic, { task_code, seq, status, reason, facts: facts ?? {}, run, traceparent });
}
