import type { Feed } from '../feeds/feed.ts';
import type { IntakeParts } from '../intake/intake.ts';
import { createKafka } from './client.ts';
import { consumeCommands } from './consume.ts';
import { publishAnswers, publishEvents } from './produce.ts';
import type { KafkaSettings } from './settings.ts';

/** This module brings in kafkajs, so it is loaded only where Kafka is configured. */
export async function startKafka(parts: IntakeParts, feed: Feed, settings: KafkaSettings): Promise<void> {
  const { service } = parts;
  const kafka = createKafka(settings, service.log);
  await consumeCommands(parts, kafka, settings.groupId);
  publishAnswers(service, kafka);
  publishEvents(service, kafka, feed);
}
