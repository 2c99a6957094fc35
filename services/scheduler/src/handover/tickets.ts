import { recurringTicketCode, renderSlots, sendCommands } from '@countersign/contracts';
import type { DispatchCommand, RenderedSlot, ScheduleVersion } from '@countersign/contracts';
import { call, ledgerClient, runJobs, type JobKind, type UnitCore } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import type { Skip } from '../slots.ts';
import type { Scheduler } from '../tables.ts';
import { addBatch, DONE, type Batch, type TracedSlot } from './batch.ts';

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

/** Every slot leaves a ticket: a skipped one is cancelled, and one that cannot be given out is a draft of its owner's. */
export function handOverTickets(service: Scheduler): void {
  const tellLedger = ledgerClient(service);

  async function leaveToOwner(order: Order, problem: string): Promise<void> {
    const { schedule, traceparent } = order;
    service.log.warn({ schedule, problem, trace_id: traceIdOf(traceparent) }, 'Could not give out a recurring ticket');
    await tellLedger({
      ...envelopeOf(order),
      title: `The schedule "${schedule}" could not give out its ticket`,
      description: `${problem}\n\nCorrect the schedule, then trigger it.`,
      draft: true,
    });
  }

  async function cancel({ owner: actor, traceparent, ...order }: Order, { reason }: Skip): Promise<void> {
    const task_code = recurringTicketCode(order);
    await tellLedger({ type: 'receipt', task_code, receipt_id: 'skip', action: 'cancel', actor, reason, traceparent });
  }

  runJobs(service, ticketJob, {
    concurrency: 2,
    async work({ payload: { items } }) {
      const texts = await call(service, renderSlots, [...items]);
      const written = items.map((order, index) => withText(order, texts[index] as RenderedSlot));
      const body = written.flatMap(({ order, text }) => ('problem' in text ? [] : [dispatchOf(order, text)]));
      const answers = body.length > 0 ? await call(service, sendCommands, { body }) : [];
      const refusals = new Map(answers.map(({ task_code, error }) => [task_code, error?.message]));
      await Promise.all(
        written.map(async ({ order, text }) => {
          const problem = 'problem' in text ? text.problem : refusals.get(recurringTicketCode(order));
          if (problem) await leaveToOwner(order, problem);
          if (order.skip) await cancel(order, order.skip);
        }),
      );
      return DONE;
    },
  });
}

function withText(order: Order, text: RenderedSlot): { order: Order; text: Exclude<RenderedSlot, { skip: string }> } {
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
