import kafkajs, { type Kafka, type Message } from 'kafkajs';
import { sql } from 'kysely';
import { EVENTS_SUBJECT } from '@countersign/contracts';
import { distinctValues, pause, repeatAsLeader, takeBatch } from '@countersign/messaging';
import type { Feed } from '../feeds/feed.ts';
import type { TaskService } from '../tables.ts';
import { ANSWERS_QUEUED } from './store.ts';
import { Trouble, viaKafka } from './trouble.ts';

const POLL_MS = 2000;
const AFTER_FAULT_MS = 2000;
const EVENTS_AT_ONCE = 1000;
const ANSWER_ROWS_AT_ONCE = 100;
/** Below the 1 MiB that a broker takes by default in one batch of records. */
const REQUEST = { weightMax: 900_000, weigh: ({ value }: Message): number => Buffer.byteLength(value ?? '') + 1000 };

type Send = (topic: string, messages: Message[]) => Promise<void>;

/** Sends in order, one request at a time, and waits for all replicas. A retry can repeat a record, but not reorder it. */
function sender(kafka: Kafka): { send: Send; close: () => Promise<void> } {
  const producer = kafka.producer({
    maxInFlightRequests: 1,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
  });
  return {
    async send(topic, messages) {
      await viaKafka(producer.connect());
      while (messages.length > 0)
        await viaKafka(producer.send({ topic, acks: -1, messages: takeBatch(messages, REQUEST) }));
    },
    close: () => producer.disconnect(),
  };
}

/** Follows the feed from where it stopped, so the ledger's write path knows nothing of Kafka. */
export function publishEvents(service: TaskService, kafka: Kafka, feed: Feed): void {
  const { send, close } = sender(kafka);
  const trouble = new Trouble(service, EVENTS_SUBJECT);
  const { stopped } = repeatAsLeader(service, 'kafka events', async () => {
    const { rows } = await sql<{ after: number }>`select published_through as after from kafka_state`.execute(
      service.sql,
    );
    const after = rows[0]?.after ?? 0;
    const through = await feed.endOf(after, EVENTS_AT_ONCE, await feed.head());
    if (through <= after) return feed.wait(after, POLL_MS).then(() => 0);
    const records = (await feed.read(after, through)).map((event) => ({
      key: event.subject,
      value: JSON.stringify(event),
      headers: { 'content-type': 'application/cloudevents+json', traceparent: event.traceparent },
    }));
    if (!(await trouble.attempt(() => send(EVENTS_SUBJECT, records)))) return AFTER_FAULT_MS;
    // Unless a rewind has moved it meanwhile.
    await sql`update kafka_state set published_through = ${through} where published_through = ${after}`.execute(
      service.sql,
    );
    return 0;
  });
  service.onStop(() => stopped.then(close));
}

/** Sends queued answers and then deletes them. A topic that fails rests, so that it holds up no other. */
export function publishAnswers(service: TaskService, kafka: Kafka): void {
  const topics = new Map<
    string,
    { send: Send; close: () => Promise<void>; trouble: Trouble; sending?: Promise<void> }
  >();

  async function drain(topic: string, send: Send, trouble: Trouble): Promise<void> {
    const { rows } = await sql<{ id: number; body: string }>`
      select id, body from kafka_answer where topic = ${topic} order by id limit ${ANSWER_ROWS_AT_ONCE}`.execute(
      service.sql,
    );
    // One key, so that a source reads its answers in order.
    const records = rows.map(({ body }) => ({ key: topic, value: `[${body}]` }));
    if (!(await trouble.attempt(() => send(topic, records)))) return pause(AFTER_FAULT_MS, service.stopping);
    await sql`delete from kafka_answer where topic = ${topic} and id = any(${rows.map(({ id }) => id)})`.execute(
      service.sql,
    );
  }

  const { wake, stopped } = repeatAsLeader(service, 'kafka answers', async () => {
    const { rows } = await sql<{ value: string }>`
      with recursive ${distinctValues('topics', 'kafka_answer', 'topic')} select value from topics`.execute(
      service.sql,
    );
    for (const { value: topic } of rows) {
      // A producer each: kafkajs asks for all its topics' metadata at once, and one that is refused fails the request.
      const lane = topics.get(topic) ?? { ...sender(kafka), trouble: new Trouble(service, topic), sending: undefined };
      topics.set(topic, lane);
      lane.sending ??= drain(topic, lane.send, lane.trouble)
        .then(wake, (err: unknown) => service.log.warn({ err, topic }, 'Answers stay queued for Kafka'))
        .finally(() => (lane.sending = undefined));
    }
    return POLL_MS;
  });
  service.nats.subscribe(ANSWERS_QUEUED, { callback: wake });
  service.onStop(async () => {
    await stopped;
    await Promise.all([...topics.values()].map(async ({ sending, close }) => Promise.resolve(sending).then(close)));
  });
}
