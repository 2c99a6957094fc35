import { INTAKE_PREFIX } from '@countersign/contracts';
import { KAFKA_ORIGIN, readStream, REPLAYED_FROM } from '@countersign/messaging';
import type { IntakeParts } from './intake.ts';
import { readAsLeader } from './reader.ts';

const BEFORE_REOPENING_MS = 100;

/** Reads `countersign.in.*`. */
export function readNatsIntake(parts: IntakeParts, hasKafka: boolean): void {
  readAsLeader(parts, 'nats', async ({ isOurs, take }) => {
    await readStream(parts.service, {
      subject: `${INTAKE_PREFIX}*`,
      inOrderWhile: isOurs,
      handle: (messages) =>
        take(
          messages.map(({ subject, data, headers }) => ({
            broker: hasKafka && headers?.get(REPLAYED_FROM).startsWith(KAFKA_ORIGIN) ? 'kafka' : 'nats',
            source: subject.slice(INTAKE_PREFIX.length),
            body: data,
            traceparent: headers?.get('traceparent'),
          })),
        ),
    });
    return BEFORE_REOPENING_MS;
  });
}
