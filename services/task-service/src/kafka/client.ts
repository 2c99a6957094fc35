import { decompress as decompressZstd } from 'fzstd';
import kafkajs, { type Kafka, type LogEntry } from 'kafkajs';
import snappyCodec from 'kafkajs-snappy';
import { decompress as decompressLz4 } from 'lz4js';
import type { Logger } from '@countersign/telemetry';
import type { KafkaSettings } from './settings.ts';

const { CompressionCodecs, CompressionTypes, logLevel } = kafkajs;

/** The producer or the topic picks the codec, and kafkajs has only gzip. We write no compressed records. */
const reading = (decompress: (bytes: Uint8Array) => Uint8Array) => () => ({
  decompress: async (bytes: Buffer): Promise<Buffer> => Buffer.from(decompress(bytes)),
});
CompressionCodecs[CompressionTypes.Snappy] = snappyCodec;
CompressionCodecs[CompressionTypes.LZ4] = reading(decompressLz4);
CompressionCodecs[CompressionTypes.ZSTD] = reading(decompressZstd);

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
