import kafkajs, { type Kafka, type Message, type Producer } from 'kafkajs';
import { EVENTS_SUBJECT } from '@countersign/contracts';
import { pause, repeatAsLeader, takeBatch } from '@countersign/messaging';
import type { Feed } from '../feeds/feed.ts';
import type { TaskService } from '../tables.ts';
import {
  ANSWERS_QUEUED,
  deleteAnswers,
  notePublished,
  publishedThrough,
  queuedAnswers,
  topicsWithAnswers,
} from './store.ts';
import { Trouble, viaKafka } from './trouble.ts';

const POLL_MS = 2000;
const AFTER_FAULT_MS = 2000;
const EVENTS_AT_ONCE = 1000;
/** Below the 1 MiB that a broker takes by default in one batch of records. */
const REQUEST = { weightMax: 900_000, weigh: ({ value }: Message): number => Buffer.byteLength(value ?? '') + 1000 };

/** Sends to one topic in order, a request at a time, and waits for all replicas. A retry can repeat a record, but not reorder it. */
class TopicWriter {
  readonly #topic: string;
  /** One each: kafkajs asks for all its topics' metadata at once, and one that is refused fails the request. */
  readonly #producer: Producer;
  readonly #trouble: Trouble;

  constructor(service: TaskService, kafka: Kafka, topic: string) {
    this.#topic = topic;
    this.#producer = kafka.producer({
      maxInFlightRequests: 1,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    this.#trouble = new Trouble(service, topic);
  }

  /** Whether Kafka took them all. */
  send(records: Message[]): Promise<boolean> {
    return this.#trouble.attempt(async () => {
      await viaKafka(this.#producer.connect());
      for (const queue = [...records]; queue.length > 0;)
        await viaKafka(this.#producer.send({ topic: this.#topic, acks: -1, messages: takeBatch(queue, REQUEST) }));
    });
  }

  close(): Promise<void> {
    return this.#producer.disconnect();
  }
}

/** Follows the feed from where it stopped, so the ledger's write path knows nothing of Kafka. */
export function publishEvents(service: TaskService, kafka: Kafka, feed: Feed): void {
  const writer = new TopicWriter(service, kafka, EVENTS_SUBJECT);
  const { stopped } = repeatAsLeader(service, 'kafka events', async () => {
    const after = await publishedThrough(service.sql);
    const through = await feed.endOf(after, EVENTS_AT_ONCE, await feed.head());
    if (through <= after) return feed.wait(after, POLL_MS).then(() => 0);
    const records = (await feed.read(after, through)).map((event) => ({
      key: event.subject,
      value: JSON.stringify(event),
      headers: { 'content-type': 'application/cloudevents+json', traceparent: event.traceparent },
    }));
    if (!(await writer.send(records))) return AFTER_FAULT_MS;
    await notePublished(service.sql, after, through);
    return 0;
  });
  service.onStop(() => stopped.then(() => writer.close()));
}

/** Sends queued answers and then deletes them. A topic that fails rests, so that it holds up no other. */
export function publishAnswers(service: TaskService, kafka: Kafka): void {
  const writers = new Map<string, TopicWriter>();
  const sending = new Map<string, Promise<void>>();

  async function sendSome(topic: string): Promise<void> {
    const writer = writers.get(topic) ?? new TopicWriter(service, kafka, topic);
    writers.set(topic, writer);
    const queued = await queuedAnswers(service.sql, topic);
    // One key, so that a source reads its answers in order.
    const sent = await writer.send(queued.map(({ body }) => ({ key: topic, value: `[${body}]` })));
    await (sent ? deleteAnswers(service.sql, topic, queued) : pause(AFTER_FAULT_MS, service.stopping));
  }

  const { wake, stopped } = repeatAsLeader(service, 'kafka answers', async () => {
    for (const topic of await topicsWithAnswers(service.sql)) {
      if (sending.has(topic)) continue;
      const sent = sendSome(topic)
        .then(wake, (err: unknown) => service.log.warn({ err, topic }, 'Answers stay queued for Kafka'))
        .finally(() => sending.delete(topic));
      sending.set(topic, sent);
    }
    return POLL_MS;
  });
  service.nats.subscribe(ANSWERS_QUEUED, { callback: wake });
  service.onStop(async () => {
    await stopped;
    await Promise.all(sending.values());
    await Promise.all([...writers.values()].map((writer) => writer.close()));
  });
}
