import { sql, type QueryExecutorProvider } from 'kysely';
import { insertRows, SetupError, type Migrations } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import { isTraceparent } from '@countersign/telemetry';
import type { Broker, Envelope } from './envelope.ts';

const PARK_S_DEFAULT = 30;
const TICKETS_MAX = 100_000;
const RELEASED_AT_ONCE = 500;

export const parkingMigrations: Migrations = {
  '0041_parking': `
    create table parked (
      id bigint generated always as identity primary key,
      reader text not null,
      broker text not null,
      source text not null,
      task_code text collate "C" not null,
      body text not null,
      traceparent text,
      parked_at timestamptz not null default now()
    );`,
};

/** A receipt. Those of one source for one ticket form a queue, which keeps its order. */
export interface Queued {
  readonly envelope: Envelope;
  readonly task_code: string;
  readonly value: unknown;
}

/** A source's name holds no space. */
export const queueOf = ({ envelope, task_code }: Omit<Queued, 'value'>): string => `${envelope.source} ${task_code}`;

export function parkSeconds(): number {
  const seconds = Number(process.env.COUNTERSIGN_PARK_S || PARK_S_DEFAULT);
  if (seconds >= 0 && seconds <= 86_400) return seconds;
  throw new SetupError('COUNTERSIGN_PARK_S must be a number of seconds from 0 to 86400.');
}

/**
 * Receipts that wait for their ticket's dispatch. Only the holder of a reader's lease changes that reader's rows, so
 * it counts them in memory, and a batch needs no query to learn that nothing is parked.
 */
export class Parking {
  readonly #reader: Broker;
  readonly #counts: Map<string, number>;

  private constructor(reader: Broker, counts: Map<string, number>) {
    this.#reader = reader;
    this.#counts = counts;
  }

  static async load(db: QueryExecutorProvider, reader: Broker): Promise<Parking> {
    const { rows } = await sql<{ queue: string; count: number }>`
      select source || ' ' || task_code as queue, count(*) from parked where reader = ${reader} group by 1`.execute(db);
    return new Parking(reader, new Map(rows.map(({ queue, count }) => [queue, count])));
  }

  get isEmpty(): boolean {
    return this.#counts.size === 0;
  }

  get isFull(): boolean {
    return this.#counts.size >= TICKETS_MAX;
  }

  has(queue: string): boolean {
    return this.#counts.has(queue);
  }

  async park(unit: UnitCore, receipts: readonly Queued[]): Promise<void> {
    if (receipts.length === 0) return;
    await insertRows('parked', receipts, {
      reader: ['text', () => this.#reader],
      broker: ['text', ({ envelope }) => envelope.broker],
      source: ['text', ({ envelope }) => envelope.source],
      task_code: ['text', ({ task_code }) => task_code],
      body: ['text', ({ value }) => JSON.stringify(value)],
      traceparent: ['text', ({ envelope }) => (isTraceparent(envelope.traceparent) ? envelope.traceparent : null)],
    }).execute(unit.db);
    unit.afterCommit(() => this.#count(receipts, 1));
  }

  async unpark(unit: UnitCore, receipts: readonly Queued[]): Promise<void> {
    if (receipts.length === 0) return;
    await sql`delete from parked where id = any(${receipts.map(({ envelope }) => envelope.parkedId)})`.execute(unit.db);
    unit.afterCommit(() => this.#count(receipts, -1));
  }

  /** The oldest receipts whose ticket has come, or whose time is up. */
  async due(db: QueryExecutorProvider, waitS: number): Promise<Envelope[]> {
    const { rows } = await sql<{
      id: number;
      broker: Broker;
      source: string;
      body: string;
      traceparent: string | null;
    }>`
      select id, broker, source, body, traceparent from parked
      where reader = ${this.#reader} and (
        parked_at <= now() - make_interval(secs => ${waitS}) or (select true from task where task_code = parked.task_code))
      order by id limit ${RELEASED_AT_ONCE}`.execute(db);
    return rows.map(({ id, body, traceparent, ...from }) => ({
      ...from,
      parkedId: id,
      body: Buffer.from(body),
      traceparent: traceparent ?? undefined,
    }));
  }

  #count(receipts: readonly Queued[], change: 1 | -1): void {
    for (const queue of receipts.map(queueOf)) {
      const count = (this.#counts.get(queue) ?? 0) + change;
      if (count > 0) this.#counts.set(queue, count);
      else this.#counts.delete(queue);
    }
  }
}
