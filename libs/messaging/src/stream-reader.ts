import { AckPolicy, JetStreamApiCodes, JetStreamApiError, type ConsumerMessages, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { takeBatch } from './batch.ts';
import { Bell } from './bell.ts';
import { untilBeat } from './loop.ts';
import { viaBroker } from './outage.ts';
import type { ServiceCore } from './service.ts';
import { ensureStream, streamFor } from './streams.ts';

/** How long a dead replica's messages wait before another gets them. */
const ACK_WAIT_MS = 10_000;
const MESSAGES_IN_HAND_MAX = 5000;
const BUFFER_BYTES = 4 * 1024 * 1024;
const BATCH = { weightMax: 512 * 1024, weigh: (message: JsMsg): number => message.data.length + 100 };

export interface ReadOptions {
  readonly subject: string;
  /** Present for a reader that must see messages in stream order; false once it may read no further. */
  readonly inOrderWhile?: () => boolean;
  /** Resolves once the batch's effects are committed. */
  readonly handle: (batch: readonly JsMsg[]) => Promise<void>;
}

/** Pulls batches and acks each after `handle`. Returns when the reading has to be set up anew, or the service stops. */
export async function readStream(service: ServiceCore, { subject, inOrderWhile, handle }: ReadOptions): Promise<void> {
  await ensureStream(service, subject);
  const messages = await viaBroker(openConsumer(service, subject, inOrderWhile !== undefined));
  const queue: JsMsg[] = [];
  const [arrived, room] = [new Bell(), new Bell()];
  let queuedBytes = 0;
  let open = true;

  async function pull(): Promise<void> {
    let deliveries = 0;
    try {
      for await (const message of messages) {
        // A gap is a message lost on the way; those after it must not overtake it.
        if (!open || (inOrderWhile && message.info.deliverySequence !== ++deliveries)) break;
        queue.push(message);
        queuedBytes += BATCH.weigh(message);
        arrived.ring();
        while (open && queuedBytes > BUFFER_BYTES) await room.wait(1000);
      }
    } catch (err) {
      service.log.warn({ err, subject }, 'The stream or its consumer is gone; setting it up again');
    }
    open = false;
    arrived.ring();
  }

  const pulling = pull();
  let batch: JsMsg[] = [];
  const keepInHand = setInterval(() => [...batch, ...queue].forEach((message) => message.working()), ACK_WAIT_MS / 3);
  service.stopping.addEventListener('abort', arrived.ring);
  try {
    while (open && !service.stopping.aborted && inOrderWhile?.() !== false) {
      batch = takeBatch(queue, BATCH);
      if (batch.length === 0) {
        await arrived.wait(inOrderWhile ? untilBeat(2000) : 60_000);
        continue;
      }
      await handle(batch);
      for (const message of batch) {
        message.ack();
        queuedBytes -= BATCH.weigh(message);
      }
      room.ring();
    }
  } finally {
    open = false;
    clearInterval(keepInHand);
    service.stopping.removeEventListener('abort', arrived.ring);
    room.ring();
    messages.stop();
    await pulling;
    if (!inOrderWhile) for (const message of queue) message.nak();
  }
}

/**
 * With `fromOldest`, the consumer is made anew. A work queue holds just the unacked messages, so it then delivers
 * what a dead reader had in hand before anything later.
 */
async function openConsumer(
  { streams, jetstream }: ServiceCore,
  subject: string,
  fromOldest: boolean,
): Promise<ConsumerMessages> {
  const stream = streamFor(subject).name;
  const name = subject.replace(/[.*]/g, '_');
  const exists = await streams.consumers.info(stream, name).then(
    () => true,
    (error: unknown) => {
      if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound) return false;
      throw error;
    },
  );
  if (exists && fromOldest) await streams.consumers.delete(stream, name);
  if (!exists || fromOldest) {
    await streams.consumers.add(stream, {
      durable_name: name,
      // A wildcard here is the whole stream, which needs no filter.
      filter_subject: subject.endsWith('*') ? undefined : subject,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: MESSAGES_IN_HAND_MAX,
    });
  }
  const consumer = await jetstream.consumers.get(stream, name);
  return consumer.consume({
    max_bytes: BUFFER_BYTES,
    expires: 10_000,
    idle_heartbeat: 2500,
    abort_on_missing_resource: true,
  });
}
