import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { ReceiptCommand, TicketEvent } from '@countersign/contracts';

/**
 * SHA-256 of the event as JSON with sorted keys, its null members left out and the hash before it added as `previous`.
 * Leaving nulls out lets later versions add members without changing the hashes of stored events.
 */
export function hashEvent(event: Omit<TicketEvent, 'hash'>, previous: string | undefined): string {
  const canonical: Record<string, unknown> = { previous };
  for (const member in event) {
    const value = event[member as keyof typeof event];
    if (value !== null && member !== 'hash') canonical[member] = value;
  }
  return hash('sha256', stringify(canonical) ?? '');
}

/** Tells a repeated receipt from another with the same key, whatever its trace context and order of keys. */
export function fingerprintOf(receipt: ReceiptCommand): string {
  const { type: _type, task_code: _code, actor: _actor, receipt_id: _id, traceparent: _trace, ...content } = receipt;
  return hash('sha256', stringify(content), 'base64url').slice(0, 22);
}
