import { RUN_CODE_PREFIX, type TicketEvent, type TicketStatus, type TicketWithEvents } from '@countersign/contracts';

const AWAITS_SOMEONE: readonly TicketStatus[] = ['dispatched', 'submitted', 'returned', 'blocked'];
/** In its other states, a run waits for a service. */
const RUN_AWAITS_SOMEONE: readonly TicketStatus[] = ['returned', 'blocked'];

export const awaitsSomeone = ({ task_code, to_status }: TicketEvent): boolean =>
  (task_code.startsWith(RUN_CODE_PREFIX) ? RUN_AWAITS_SOMEONE : AWAITS_SOMEONE).includes(to_status);

export const mayFreeOthers = ({ task_code, action }: TicketEvent): boolean =>
  action === 'accept' && !task_code.startsWith(RUN_CODE_PREFIX);

/** The event that gave a ticket's owner the move. There is none if they made it themselves, or cannot move yet. */
export function handoverOf({ events, status, owner_id, waiting_on }: TicketWithEvents): TicketEvent | undefined {
  if (!owner_id || (waiting_on.length > 0 && (status === 'dispatched' || status === 'returned'))) return undefined;
  const role = status === 'submitted' ? 'acceptor' : 'executor';
  const handover = events.findLast(
    (event) => event.from_status !== event.to_status || event.changes?.[role] === owner_id,
  );
  return handover && awaitsSomeone(handover) && handover.actor !== owner_id ? handover : undefined;
}
