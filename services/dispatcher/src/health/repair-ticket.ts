import { getTask, Refusal, sendCommands, type Command, type ReceiptCommand, type Ticket } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import type { HealthRow } from '../tables.ts';

export async function findTicket(service: ServiceCore, task_code: string): Promise<Ticket | undefined> {
  try {
    return await call(service, getTask, { params: { task_code } });
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}

/** The owner repairs the channel, and the dispatcher accepts that on nothing but a passed check. */
export function openingOf(task_code: string, channel: string, owner: string, description: string): Command {
  const criteria = `The channel passes its check: save it again, or POST /v1/channels/${channel}/check.`;
  const title = `Repair the channel "${channel}"`;
  return { type: 'dispatch', task_code, title, description, criteria, executor: owner, labels: ['repair'] };
}

/** What the latest check means for an open ticket, if anything. */
export function receiptFor(
  { task_code, status, seq, updated_at }: Ticket,
  { broken_since, latest }: HealthRow,
): Command | undefined {
  const receipt = (fields: Pick<ReceiptCommand, 'action' | 'reason'>): Command => ({
    type: 'receipt',
    task_code,
    receipt_id: `check:${seq}`,
    expected_seq: seq,
    ...fields,
  });
  if (broken_since) {
    const isJudged = status === 'submitted' && latest.checked_at >= updated_at;
    return isJudged ? receipt({ action: 'return', reason: `It still fails. ${latest.reason}` }) : undefined;
  }
  if (['accepted', 'closed', 'cancelled'].includes(status)) return undefined;
  if (!latest.ok) return receipt({ action: 'cancel', reason: 'The channel has been disabled or deleted.' });
  const reason = `The channel passed its check at ${latest.checked_at}.`;
  return receipt({ action: status === 'submitted' ? 'accept' : 'cancel', reason });
}

/** False if someone moved the ticket first. Any other refusal, such as of an owner who has left, must not end the patrol. */
export async function tell(service: ServiceCore, command: Command): Promise<boolean> {
  const [answer] = await call(service, sendCommands, { body: [command] });
  const error = answer?.error;
  if (error)
    service.log.warn({ task_code: command.task_code, reason: error.message }, 'Could not update a repair ticket');
  return error?.code !== 'stale_seq';
}
