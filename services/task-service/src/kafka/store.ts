import { sql, type QueryExecutorProvider } from 'kysely';
import type { Answer } from '@countersign/contracts';
import { insertRows, type Migrations } from '@countersign/database';
import { packBodies, wakeSubject, type UnitCore } from '@countersign/messaging';

export const ANSWERS_QUEUED = wakeSubject('kafka-answers');

export const kafkaMigrations: Migrations = {
  '0042_kafka': `
    -- Apart from the outbox, so that a slow Kafka holds up nothing on NATS.
    create table kafka_answer (
      id bigint generated always as identity,
      topic text not null,
      body text not null,
      primary key (topic, id)
    ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

    create table kafka_state (
      published_through bigint not null,
      consumer_fault text,
      consumer_seen_at timestamptz not null
    );
    insert into kafka_state values (0, null, now());`,
};

export async function queueAnswers(
  unit: UnitCore,
  answers: readonly { topic: string; answer: Answer }[],
): Promise<void> {
  if (answers.length === 0) return;
  const rows = [...new Set(answers.map(({ topic }) => topic))].flatMap((topic) => {
    const texts = answers.flatMap((entry) => (entry.topic === topic ? [JSON.stringify(entry.answer)] : []));
    return packBodies(texts).map((body) => ({ topic, body }));
  });
  await insertRows('kafka_answer', rows, {
    topic: ['text', ({ topic }) => topic],
    body: ['text', ({ body }) => body],
  }).execute(unit.db);
  unit.afterCommit(() => unit.service.nats.publish(ANSWERS_QUEUED));
}

export async function rewindKafka(db: QueryExecutorProvider, position: number): Promise<void> {
  await sql`update kafka_state set published_through = least(published_through, ${position})`.execute(db);
}
