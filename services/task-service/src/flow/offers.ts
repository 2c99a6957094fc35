// Tells waiting claims, on every replica, that there is work for an actor or a pool. A lost word costs one poll.
import { EventEmitter } from 'node:events';
import type { ServiceCore } from '@countersign/messaging';
import type { Head } from '../ledger/heads.ts';

const OFFERS_SUBJECT = 'cs.wake.claims';

export const offerTo = { actor: (id: string): string => `actor ${id}`, pool: (id: string): string => `pool ${id}` };

export function announceOffers({ nats }: ServiceCore, changed: Iterable<Head>): void {
  const takers = new Set<string>();
  for (const { state } of changed) {
    const { executor, pool, run } = state.fields;
    if (run || (state.status !== 'dispatched' && state.status !== 'returned')) continue;
    takers.add(executor ? offerTo.actor(executor) : offerTo.pool(pool ?? ''));
  }
  if (takers.size > 0) nats.publish(OFFERS_SUBJECT, [...takers].join('\n'));
}

/** Emits the names that `offerTo` gives. */
export function hearOffers({ nats, log }: ServiceCore): EventEmitter {
  const offers = new EventEmitter().setMaxListeners(0);
  nats.subscribe(OFFERS_SUBJECT, {
    callback(err, message) {
      if (err) return log.error({ err }, "NATS refused a subscription; check the login's permissions");
      for (const taker of message.string().split('\n')) offers.emit(taker);
    },
  });
  return offers;
}
