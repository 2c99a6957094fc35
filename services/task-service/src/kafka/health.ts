import { sql } from 'kysely';
import { Refusal, storable } from '@countersign/contracts';
import { waitOut } from '@countersign/messaging';
import type { TaskService } from '../tables.ts';
import { Trouble, type KafkaFault } from './trouble.ts';

const SILENCE_S_MAX = 60;

/** Kept in the database, since one replica consumes and any replica may be pinged. */
export class ConsumerHealth {
  readonly #service: TaskService;
  readonly #trouble: Trouble;

  private constructor(service: TaskService) {
    this.#service = service;
    this.#trouble = new Trouble(service, 'the consumer');
  }

  /** From now on, a consumer that has failed or gone silent fails the service's ping. A start gets time to join its group. */
  static async start(service: TaskService): Promise<ConsumerHealth> {
    await waitOut(service, () => sql`update kafka_state set consumer_seen_at = now()`.execute(service.sql));
    service.onPing(async () => {
      const { rows } = await sql<{ fault: string }>`
        select coalesce(consumer_fault, 'it has gone silent') as fault from kafka_state
        where consumer_fault is not null or consumer_seen_at < now() - make_interval(secs => ${SILENCE_S_MAX})`.execute(
        service.sql,
      );
      if (rows[0]) throw new Refusal(503, 'kafka_consumer_stopped', `The Kafka consumer has stopped: ${rows[0].fault}`);
    });
    return new ConsumerHealth(service);
  }

  async alive(): Promise<void> {
    await sql`update kafka_state set consumer_fault = null, consumer_seen_at = now()`.execute(this.#service.sql);
    await this.#trouble.worked();
  }

  async failed(fault: KafkaFault): Promise<void> {
    await sql`update kafka_state set consumer_fault = ${storable(fault.message, 1000)}`.execute(this.#service.sql);
    await this.#trouble.failed(fault);
  }
}
