import type { JsMsg } from '@nats-io/jetstream';
import { z } from 'zod';
import { explainIssues, type Topic } from '@countersign/contracts';
import { messageOf, traceIdOf } from '@countersign/telemetry';
import { isolatingFaults } from './batch.ts';
import { storeDeadLetter, type DeadLetter } from './dead-letters.ts';
import { repeat } from './loop.ts';
import { isOutage, pause, waitOut, type Patience } from './outage.ts';
import type { ServiceCore } from './service.ts';
import { processTraced } from './spans.ts';
import { readStream } from './stream-reader.ts';

/** The waits before an item that failed by itself is tried again. Short, because its neighbours wait too. */
const RETRY_WAITS_MS = [25, 100, 400];

/**
 * The consumer. `handle` gets whatever has arrived, and does its dedupe check, state change and outbox write in one
 * `transact`; the messages are acked after it. Items may repeat and come in any order.
 */
export function consume<Item extends { traceparent: string }>(
  service: ServiceCore,
  topic: Topic<Item>,
  handle: (items: readonly Item[]) => Promise<void>,
): void {
  const { subject } = topic;
  const compiled = { subject, item: z.compile(topic.item) };
  const setAside = (letter: DeadLetter): Promise<void> =>
    waitOut(service, () => storeDeadLetter(service, service.sql, letter));

  async function handleMessages(messages: readonly JsMsg[]): Promise<void> {
    const read = messages.flatMap((message) => readItems(compiled, message));
    for (const entry of read) if ('cause' in entry) await setAside(entry);
    await handleWithRetries(
      service,
      read.flatMap((entry) => ('item' in entry ? [entry.item] : [])),
      (items) =>
        waitOut(service, () => service.pulse.watch(subject, () => processTraced(service, subject, items, handle))),
      (item, error) =>
        setAside({
          origin: subject,
          body: JSON.stringify([item]),
          cause: messageOf(error),
          traceId: traceIdOf(item.traceparent),
        }),
    );
  }

  repeat(service, subject, () => readStream(service, { subject, handle: handleMessages }).then(() => 100));
}

/** Handles a batch so that one bad item never fails its neighbours: it is retried alone a few times, then given up. */
export function handleWithRetries<Item>(
  { stopping }: Patience,
  items: readonly Item[],
  handle: (items: readonly Item[]) => Promise<void>,
  giveUp: (item: Item, error: unknown) => Promise<void>,
): Promise<void> {
  return isolatingFaults(items, handle, async (item, firstError) => {
    let error = firstError;
    for (const waitMs of RETRY_WAITS_MS) {
      await pause(waitMs, stopping);
      try {
        return await handle([item]);
      } catch (nextError) {
        if (isOutage(nextError)) throw nextError;
        error = nextError;
      }
    }
    return giveUp(item, error);
  });
}

function readItems<Item extends { traceparent: string }>(
  topic: Topic<Item>,
  message: JsMsg,
): ({ item: Item } | DeadLetter)[] {
  const origin = topic.subject;
  let values: unknown;
  try {
    values = message.json();
  } catch (error) {
    return [{ origin, body: message.data, cause: `Not JSON: ${messageOf(error)}` }];
  }
  return [values].flat().map((value: unknown) => {
    const { data, error } = topic.item.safeParse(value);
    return error ? { origin, body: JSON.stringify([value]), cause: explainIssues(error) } : { item: data };
  });
}
