import kafkajs, { type Kafka, type LogEntry } from 'kafkajs';
import type { Logger } from '@countersign/telemetry';
import { registerCodecs } from './codecs.ts';
import type { KafkaSettings } from './settings.ts';

const { logLevel } = kafkajs;

registerCodecs();

export function createKafka({ brokers, ssl, sasl }: KafkaSettings, log: Logger): Kafka {
  return new kafkajs.Kafka({
    brokers,
    ssl,
    sasl,
    clientId: 'countersign',
    connectionTimeout: 5000,
    requestTimeout: 30_000,
    enforceRequestTimeout: true,
    // Few tries, since our own loops try again and report the cause.
    retry: { retries: 3, initialRetryTime: 200 },
    logLevel: logLevel.WARN,
    logCreator:
      () =>
      ({ log: { message, error } }: LogEntry) =>
        log.debug({ error }, `kafkajs: ${message}`),
  });
}
