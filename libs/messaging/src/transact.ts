import type { QueryExecutorProvider, Transaction } from 'kysely';
import type { Topic } from '@countersign/contracts';
import { pipelinedTransaction, type Enqueue } from '@countersign/database';
import { encodeItem, writeOutbox } from './outbox.ts';
import type { Service, ServiceCore } from './service.ts';
import { TransactionSpans } from './spans.ts';

/** One transaction: state changes, jobs and messages all happen, or none does. */
export interface UnitCore {
  readonly service: ServiceCore;
  readonly db: QueryExecutorProvider;
  readonly enqueue: Enqueue;
  send<Item extends { traceparent: string }>(topic: Topic<Item>, item: Item): void;
  /** Like `send`, to a public subject. Items of one subject leave as one array. */
  publish(subject: string, item: unknown): void;
  readonly afterCommit: (action: () => void) => void;
}

export interface Unit<Tables> extends UnitCore {
  readonly db: Transaction<Tables>;
}

/** Do not use the service's pool, or call another service, inside `work`: both wait while holding locks. */
export async function transact<Tables, Result>(
  service: Service<Tables>,
  work: (unit: Unit<Tables>) => Promise<Result>,
): Promise<Result> {
  const outgoing = new Map<string, Buffer[]>();
  const actions: (() => void)[] = [];
  const spans = service.tracer.exports ? new TransactionSpans(service) : undefined;

  function publish(subject: string, item: unknown): void {
    const texts = outgoing.get(subject) ?? [];
    texts.push(encodeItem(item));
    outgoing.set(subject, texts);
  }

  const result = await pipelinedTransaction(service.db, async (db, enqueue) => {
    const unit: Unit<Tables> = {
      service,
      db,
      enqueue,
      publish,
      send: ({ subject }, item) => publish(subject, spans?.sending(subject, item) ?? item),
      afterCommit: (action) => void actions.push(action),
    };
    const value = await work(unit);
    if (outgoing.size > 0) writeOutbox(unit, outgoing);
    return value;
  }).catch((error: unknown) => {
    spans?.end(error);
    throw error;
  });
  spans?.end();
  for (const action of actions) action();
  return result;
}
