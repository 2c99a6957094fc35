import { hash } from 'node:crypto';
import type { ChannelLimits, RateLimit } from './adapter.ts';

/** What a platform allows. Calls of any channel with the same `lane` count against it together. */
export interface Allowance {
  readonly lane: string;
  readonly rates: readonly RateLimit[];
}

export function allowanceOf(
  { id, kind }: { readonly id: string; readonly kind: string },
  { sendRates, confirmRates, countedBy }: ChannelLimits,
  calls: 'send' | 'confirm',
): Allowance {
  const [rates, counter = id] = calls === 'send' ? [sendRates, countedBy?.sends] : [confirmRates, countedBy?.lookUps];
  // Hashed, since a robot is known by its secret address.
  return { lane: `${kind}:${calls}:${hash('sha256', JSON.stringify(counter)).slice(0, 32)}`, rates };
}
