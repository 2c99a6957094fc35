import { INTAKE_PREFIX, resultsSubject, SOURCE_NAME, type Answer } from '@countersign/contracts';
import { KAFKA_ORIGIN, storeDeadLetter, type UnitCore } from '@countersign/messaging';
import { queueAnswers } from '../kafka/store.ts';
import type { Envelope } from './envelope.ts';

/** Refusals that a person may have to mend and replay, unlike a refusal by the rules. */
const SET_ASIDE = new Set(['invalid_command', 'unknown_source', 'task_not_found', 'internal_error']);

export interface Answered {
  readonly envelope: Envelope;
  readonly answer: Answer;
}

/** Sends each answer back on the broker that brought its command, if the transaction commits. */
export async function sendAnswers(unit: UnitCore, answered: readonly Answered[]): Promise<void> {
  const causes = new Map<Envelope, string>();
  const forKafka: { topic: string; answer: Answer }[] = [];
  for (const { envelope, answer } of answered) {
    const { broker, source } = envelope;
    if (broker === 'kafka') forKafka.push({ topic: resultsSubject(source), answer });
    else if (SOURCE_NAME.test(source)) unit.publish(resultsSubject(source), answer);
    if (answer.error && SET_ASIDE.has(answer.error.code) && !causes.has(envelope))
      causes.set(envelope, answer.error.message);
  }
  await queueAnswers(unit, forKafka);
  // The whole message is kept: sending its good commands again is harmless.
  for (const [{ broker, source, body }, cause] of causes) {
    const origin = (broker === 'kafka' ? KAFKA_ORIGIN : '') + INTAKE_PREFIX + source;
    await storeDeadLetter(unit.service, unit.db, { origin, body, cause });
  }
}
