import type { Client } from '@countersign/client';
import { Refusal, type TicketWithEvents } from '@countersign/contracts';

export function emptyPoolWarning({ pool, pool_is_empty }: TicketWithEvents): string | undefined {
  return (
    pool_is_empty &&
    `Nobody in the pool "${pool}" can start it. Reassign it if the name is mistyped, or have an admin add a member.`
  );
}

/** After a command that may have put the ticket in a pool. That command stands even if the ticket cannot be read now. */
export async function warnOfEmptyPool(client: Client, task_code: string): Promise<void> {
  const warning = await client.ticket(task_code).then(emptyPoolWarning, (error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return `Could not check that its pool has members: ${error.message}`;
  });
  if (warning) console.error(warning);
}
