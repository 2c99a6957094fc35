import { sql, type QueryExecutorProvider } from 'kysely';
import type { Answer } from '@countersign/contracts';
import { insertRows, type Migrations } from '@countersign/database';
import { distinctValues, encodeItem, packBodies, wakeSubject, type UnitCore } from '@countersign/messaging';

export const ANSWERS_QUEUED = wakeSubject('kafka-answers');

const ANSWER_ROWS_AT_ONCE = 100;

/** Answers as JSON, with commas between them. */
interface AnswerRow {
  readonly id: number;
  readonly body: string;
}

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
    const texts = answers.flatMap((entry) => (entry.topic === topic ? [encodeItem(entry.answer)] : []));
    return packBodies(texts).map((body) => ({ topic, body: body.toString() }));
  });
  await insertRows('kafka_answer', rows, {
    topic: ['text', ({ topic }) => topic],
    body: ['text', ({ body }) => body],
  }).execute(unit.db);
  unit.afterCommit(() => unit.service.nats.publish(ANSWERS_QUEUED));
}

export async function topicsWithAnswers(db: QueryExecutorProvider): Promise<string[]> {
  const { rows } = await sql<{ value: string }>`
    with recursive ${distinctValues('topics', 'kafka_answer', 'topic')} select value from topics`.execute(db);
  return rows.map(({ value }) => value);
}

/** The oldest first. */
export async function queuedAnswers(db: QueryExecutorProvider, topic: string): Promise<AnswerRow[]> {
  const { rows } = await sql<AnswerRow>`
    select id, body from kafka_answer where topic = ${topic} order by id limit ${ANSWER_ROWS_AT_ONCE}`.execute(db);
  return rows;
}

export async function deleteAnswers(db: QueryExecutorProvider, topic: string, sent: AnswerRow[]): Promise<void> {
  await sql`delete from kafka_answer where topic = ${topic} and id = any(${sent.map(({ id }) => id)})`.execute(db);
}

/** The feed's last position that Kafka has. */
export async function publishedThrough(db: QueryExecutorProvider): Promise<number> {
  const { rows } = await sql<{ position: number }>`select published_through as position from kafka_state`.execute(db);
  return rows[0]?.position ?? 0;
}

/** Does nothing if a rewind has moved the position from `after` meanwhile. */
export async function notePublished(db: QueryExecutorProvider, after: number, through: number): Promise<void> {
  await sql`update kafka_state set published_through = ${through} where published_through = ${after}`.execute(db);
}

export async function rewindKafka(db: QueryExecutorProvider, position: number): Promise<void> {
  await sql`update kafka_state set published_through = least(published_through, ${position})`.execute(db);
}
