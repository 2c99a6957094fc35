import { recurringTicketCode, renderSlots } from '@countersign/contracts';
import type { DispatchCommand, RenderedSlot, ScheduleVersion } from '@countersign/contracts';
import {
  call,
  ledgerClient,
  raiseAlert,
  resolveAlert,
  runJobs,
  type JobKind,
  type UnitCore,
} from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import type { Skip } from '../slots.ts';
import type { Scheduler } from '../tables.ts';
import { addBatch, type Batch, type TracedSlot } from './batch.ts';

interface Order {
  readonly schedule: string;
  readonly schedule_version: number;
  readonly slot: string;
  readonly due_at: string;
  readonly owner: string;
  readonly ticket: NonNullable<ScheduleVersion['ticket']>;
  readonly skip?: Skip | undefined;
  readonly traceparent: string;
}

interface Written {
  readonly order: Order;
  readonly text: Exclude<RenderedSlot, { skip: string }>;
}

interface Outcome {
  readonly order: Order;
  readonly problem: string | undefined;
}

const ticketJob: JobKind<Batch<Order>> = { name: 'open-tickets' };

export function oweTickets(unit: UnitCore, slots: readonly TracedSlot[]): Promise<void> {
  const orders = slots.flatMap(({ schedule: { id, version, owner, ticket }, name: slot, dueAt, skip, traceparent }) =>
    ticket
      ? [
          {
            schedule: id,
            schedule_version: version,
            slot,
            due_at: dueAt.toISOString(),
            owner,
            ticket,
            skip,
            traceparent,
          },
        ]
      : [],
  );
  return addBatch(unit, ticketJob, orders);
}

/** Every slot leaves a ticket: a skipped one is cancelled, and one that cannot be given out stays a draft, with an alert. */
export function handOverTickets(service: Scheduler): void {
  const tellLedger = ledgerClient(service, ['unknown_actor', 'executor_is_acceptor']);

  /** Gives the owner's id, or nothing if the draft is the scheduler's own because the owner is disabled. */
  async function leaveDraft(order: Order, problem: string): Promise<string | undefined> {
    const draft = {
      ...envelopeOf(order),
      title: `The schedule "${order.schedule}" could not give out its ticket`,
      description: `${problem}\n\nCorrect the schedule, then trigger it.`,
      draft: true,
    };
    if (!(await tellLedger(draft)).error) return order.owner;
    await tellLedger({ ...draft, actor: undefined });
    return undefined;
  }

  async function open({ order, text }: Written): Promise<Outcome> {
    const problem = 'problem' in text ? text.problem : (await tellLedger(dispatchOf(order, text))).error?.message;
    const actor = problem ? await leaveDraft(order, problem) : order.owner;
    const { skip, traceparent } = order;
    if (skip) {
      const key = { task_code: recurringTicketCode(order), receipt_id: 'skip', expected_seq: 1 };
      await tellLedger({ type: 'receipt', ...key, action: 'cancel', actor, reason: skip.reason, traceparent });
    }
    return { order, problem };
  }

  runJobs(service, ticketJob, {
    concurrency: 2,
    async work({ payload: { items } }) {
      const texts = await call(service, renderSlots, [...items]);
      const opened = items.map((order, index) => open(withText(order, texts[index] as RenderedSlot)));
      return { kind: 'done', result: await Promise.all(opened) };
    },
    async finish(unit, results) {
      for (const outcome of results.flat()) if (!outcome.order.skip) report(unit, outcome);
    },
  });
}

function report(unit: UnitCore, { order, problem }: Outcome): void {
  const { schedule, traceparent } = order;
  const cause = `schedule_broken:${schedule}:ticket`;
  if (!problem) return resolveAlert(unit, cause, traceparent);
  const summary = `The schedule "${schedule}" could not give out its ticket. ${problem}`;
  const about = { schedule, task_code: recurringTicketCode(order), trace_id: traceIdOf(traceparent) };
  raiseAlert(unit, { cause, kind: 'schedule_broken', summary, ...about }, traceparent);
}

function withText(order: Order, text: RenderedSlot): Written {
  if (!('skip' in text)) return { order, text };
  const skip: Skip = { kind: 'planned', reason_code: 'nothing_to_say', reason: text.skip };
  return { order: { ...order, skip }, text: { title: order.schedule, text: '' } };
}

function envelopeOf(order: Order): Omit<DispatchCommand, 'title'> {
  return {
    type: 'dispatch',
    task_code: recurringTicketCode(order),
    actor: order.owner,
    traceparent: order.traceparent,
  };
}

function dispatchOf(order: Order, { title, text }: { title: string; text: string }): DispatchCommand {
  const { due_in_s, ...assignment } = order.ticket;
  return {
    ...envelopeOf(order),
    ...assignment,
    title,
    description: text,
    due_at: due_in_s === undefined ? undefined : new Date(Date.parse(order.due_at) + due_in_s * 1000).toISOString(),
    draft: order.skip !== undefined,
  };
}
