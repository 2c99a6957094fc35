import type { Admin, EachBatchPayload, Kafka, KafkaMessage } from 'kafkajs';
import { INTAKE_PREFIX, SOURCE_NAME } from '@countersign/contracts';
import { pause, takeBatch } from '@countersign/messaging';
import type { Envelope } from '../intake/envelope.ts';
import type { IntakeParts } from '../intake/intake.ts';
import { readAsLeader, type Turn } from '../intake/reader.ts';
import { ConsumerHealth } from './health.ts';
import { KafkaFault, viaKafka } from './trouble.ts';

/** How often new topics are looked for, and health is written down. */
const CHECK_MS = 2000;
const SESSION_MS = 10_000;
const HEARTBEAT_MS = 2000;
/** Longer than a rebalance may take. */
const STALLED_MS = 90_000;
const BATCH = { weightMax: 512 * 1024, weigh: ({ value }: KafkaMessage): number => (value?.length ?? 0) + 100 };

/** Reads every topic `countersign.in.<source>`. An offset is committed only after its message's transaction. */
export async function consumeCommands(parts: IntakeParts, kafka: Kafka, groupId: string): Promise<void> {
  const { service } = parts;
  const health = await ConsumerHealth.start(service);

  /** Ends when the topics change, the lease passes on or the service stops. Throws if the consumer crashes or stalls. */
  async function consume(admin: Admin, topics: string[], turn: Turn): Promise<void> {
    const consumer = kafka.consumer({
      groupId,
      sessionTimeout: SESSION_MS,
      heartbeatInterval: HEARTBEAT_MS,
      maxWaitTimeInMs: 500,
      allowAutoTopicCreation: false,
      // Our own loop starts it again, so that no crash goes unseen.
      retry: { retries: 3, restartOnFailure: () => Promise.resolve(false) },
    });
    const ended = new AbortController();
    const end = AbortSignal.any([ended.signal, service.stopping]);
    let failure: unknown;
    let progressAt: number | undefined;
    const fail = (error: unknown): void => {
      failure ??= error;
      ended.abort();
    };
    const progress = (): void => void (progressAt = Date.now());
    consumer.on(consumer.events.CRASH, ({ payload }) => fail(new KafkaFault(payload.error)));
    consumer.on(consumer.events.FETCH, progress);

    async function eachBatch(payload: EachBatchPayload): Promise<void> {
      const source = payload.batch.topic.slice(INTAKE_PREFIX.length);
      for (const queue = [...payload.batch.messages]; queue.length > 0 && !end.aborted && !payload.isStale();) {
        const messages = takeBatch(queue, BATCH);
        try {
          await turn.take(messages.map((message) => envelopeOf(source, message)));
        } catch (error) {
          return fail(error);
        }
        progress();
        payload.resolveOffset((messages.at(-1) as KafkaMessage).offset);
        await payload.heartbeat();
      }
    }

    try {
      await viaKafka(consumer.subscribe({ topics, fromBeginning: true }));
      await viaKafka(consumer.run({ eachBatchAutoResolve: false, eachBatch }));
      for (const startedAt = Date.now(); !end.aborted && turn.isOurs();) {
        if (Date.now() - (progressAt ?? startedAt) > STALLED_MS)
          throw new KafkaFault(`No fetch for ${STALLED_MS / 1000} s`);
        if (progressAt) await health.alive();
        if (String(await intakeTopics(admin)) !== String(topics)) break;
        await pause(CHECK_MS, end);
      }
    } finally {
      ended.abort();
      await viaKafka(consumer.disconnect());
    }
    if (failure) throw failure;
  }

  readAsLeader(parts, 'kafka', async (turn) => {
    const admin = kafka.admin({ retry: { retries: 1 } });
    try {
      await viaKafka(admin.connect());
      while (turn.isOurs() && !service.stopping.aborted) {
        const topics = await intakeTopics(admin);
        if (topics.length > 0) await consume(admin, topics, turn);
        else await health.alive().then(() => pause(CHECK_MS, service.stopping));
      }
    } catch (error) {
      if (!(error instanceof KafkaFault)) throw error;
      await health.failed(error);
    } finally {
      await viaKafka(admin.disconnect());
    }
    return CHECK_MS;
  });
}

/** `unreadable` comes from our patch of kafkajs: see `registerCodecs`. */
function envelopeOf(source: string, { value, headers, unreadable }: KafkaMessage & { unreadable?: string }): Envelope {
  const advice = 'Send its commands again, in batches of at most 16 MiB and 100,000 records before compression.';
  return {
    broker: 'kafka',
    source,
    body: value ?? new Uint8Array(),
    fault: unreadable && `A batch cannot be read (${unreadable}). ${advice}`,
    traceparent: headers?.traceparent?.toString(),
  };
}

/** kafkajs matches a pattern against the topics only once, so a new source's topic has to be looked for. */
async function intakeTopics(admin: Admin): Promise<string[]> {
  const topics = await viaKafka(admin.listTopics());
  return topics
    .filter((topic) => topic.startsWith(INTAKE_PREFIX) && SOURCE_NAME.test(topic.slice(INTAKE_PREFIX.length)))
    .sort();
}
