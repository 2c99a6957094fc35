import { messageOf, type Span } from '@countersign/telemetry';
import type { ServiceCore } from './service.ts';

interface Traced {
  readonly traceparent: string;
}

function messageSpan({ tracer }: ServiceCore, operation: 'send' | 'process', subject: string, parent: string): Span {
  return tracer.start(`${operation} ${subject}`, {
    parent,
    kind: operation === 'send' ? 'producer' : 'consumer',
    attributes: {
      'messaging.system': 'nats',
      'messaging.operation.name': operation,
      'messaging.operation.type': operation,
      'messaging.destination.name': subject,
    },
  });
}

/** Gives each item of a batch a span in its own trace. */
export async function processTraced<Item extends Traced>(
  service: ServiceCore,
  subject: string,
  items: readonly Item[],
  handle: (items: readonly Item[]) => Promise<void>,
): Promise<void> {
  if (!service.tracer.exports) return handle(items);
  const traced = items.map((item) => ({ item, span: messageSpan(service, 'process', subject, item.traceparent) }));
  let error: string | undefined;
  try {
    await handle(traced.map(({ item, span }) => ({ ...item, traceparent: span.traceparent })));
  } catch (cause) {
    error = messageOf(cause);
    throw cause;
  } finally {
    for (const { span } of traced) span.end({ error });
  }
}

/** Shows a transaction in the trace of each message that it puts into the outbox. */
export class TransactionSpans {
  readonly #service: ServiceCore;
  readonly #startedAt = Date.now();
  readonly #spans: Span[] = [];

  constructor(service: ServiceCore) {
    this.#service = service;
  }

  /** The item as it is to be sent. */
  sending<Item extends Traced>(subject: string, item: Item): Item {
    const transaction = this.#service.tracer.start('INSERT outbox', {
      parent: item.traceparent,
      kind: 'client',
      startedAt: this.#startedAt,
      attributes: { 'db.system.name': 'postgresql', 'db.operation.name': 'INSERT', 'db.collection.name': 'outbox' },
    });
    const send = messageSpan(this.#service, 'send', subject, item.traceparent);
    this.#spans.push(transaction, send);
    return { ...item, traceparent: send.traceparent };
  }

  end(error?: unknown): void {
    for (const span of this.#spans) span.end({ error: error === undefined ? undefined : messageOf(error) });
  }
}
