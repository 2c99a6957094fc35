import { sql, type RawBuilder } from 'kysely';
import { Refusal, type FeedEvent } from '@countersign/contracts';
import { batched, pause, repeat, wakeSubject, untilBeat } from '@countersign/messaging';
import { LONG_EVENT_COLUMNS, rowThatFills } from '../api/page-bytes.ts';
import { cloudEventOf } from '../ledger/announce.ts';
import { eventFromRow } from '../ledger/rows.ts';
import type { EventRow, TaskRow, TaskService } from '../tables.ts';
import { EVENTS_PER_ROW_MAX } from './tables.ts';

/** Makes up for a lost wake-up. */
const WHILE_AWAITED_MS = 2000;
/** Keeps the backlog small. */
const WHILE_UNREAD_MS = 6000;
/** Under load, waiting readers get their events in batches this far apart. */
const WAKE_GAP_MS = 25;
/** So few cannot be too bulky, so a reader that keeps up pays nothing for measuring. */
const UNMEASURED_EVENTS_MAX = 100;

interface Waiter {
  readonly after: number;
  readonly wake: () => void;
}

/** Every committed event, at rising positions. A position never changes, and none appears behind a later one. */
export class Feed {
  readonly #service: TaskService;
  readonly #waiters = new Set<Waiter>();
  readonly #reading = new Map<string, Promise<FeedEvent[]>>();
  /** Numbers the committed events, once for all who ask at the same time, and gives the head. */
  readonly #number: (nothing: null) => Promise<number>;
  readonly #numberSoon: () => void;

  constructor(service: TaskService) {
    this.#service = service;
    this.#number = batched(async (callers: null[]) => {
      const { rows } = await sql<{ head: number }>`select number_events() as head`.execute(service.db);
      const head = rows[0]?.head ?? 0;
      for (const { after, wake } of this.#waiters) if (after < head) wake();
      return callers.map(() => head);
    });
    const { wake } = repeat(service, 'feed', async () => {
      await this.head();
      await pause(WAKE_GAP_MS, service.stopping);
      return untilBeat(this.#waiters.size > 0 ? WHILE_AWAITED_MS : WHILE_UNREAD_MS);
    });
    this.#numberSoon = wake;
    service.nats.subscribe(wakeSubject(service.name), {
      callback: () => {
        if (this.#waiters.size > 0) wake();
      },
    });
    service.stopping.addEventListener('abort', () => this.#waiters.forEach((waiter) => waiter.wake()));
  }

  /** The last position. It covers every event that was committed before this call. */
  head(): Promise<number> {
    return this.#number(null);
  }

  /** Where a stretch of up to `count` events past `after` ends. A stretch of bulky events ends early. */
  async endOf(after: number, count: number, head: number): Promise<number> {
    const furthest = after + count >= head ? head : Math.min(head, (await this.#pastGap(after)) + count);
    if (furthest - after <= UNMEASURED_EVENTS_MAX) return furthest;
    const { rows } = await rowThatFills(eventsBetween(after, furthest), {
      key: 'position',
      order: sql`position`,
      long: LONG_EVENT_COLUMNS,
    }).execute(this.#service.db);
    return rows[0]?.key ?? furthest;
  }

  /** Steps over the gap that a restore leaves. */
  async #pastGap(after: number): Promise<number> {
    const { rows } = await sql<{ start: number }>`
      select last_position - cardinality(seqs) as start from feed
      where last_position > ${after} order by last_position limit 1`.execute(this.#service.db);
    return Math.max(after, rows[0]?.start ?? after);
  }

  /** How many events lie between `after` and a head. */
  async count(after: number, head: number): Promise<number> {
    const { rows } = await sql<{ count: number }>`
      select coalesce(sum(least(cardinality(seqs), last_position - ${after})), 0)::bigint as count from feed
      where last_position > ${after} and last_position <= ${head}`.execute(this.#service.db);
    return rows[0]?.count ?? 0;
  }

  /** Resolves once there is an event past `after`, the time is up, or the service stops. */
  async wait(after: number, ms: number): Promise<void> {
    if (this.#service.stopping.aborted) return;
    await new Promise<void>((resolve) => {
      const waiter = {
        after,
        wake: (): void => {
          clearTimeout(timer);
          this.#waiters.delete(waiter);
          resolve();
        },
      };
      const timer = setTimeout(waiter.wake, ms);
      this.#waiters.add(waiter);
      // A commit may have come since the caller last looked.
      this.#numberSoon();
    });
  }

  /** The events past `after`, up to and including `through`. Readers at the same place share one query. */
  read(after: number, through: number): Promise<FeedEvent[]> {
    if (through <= after) return Promise.resolve([]);
    const key = `${after} ${through}`;
    const reading = this.#reading.get(key) ?? this.#select(after, through).finally(() => this.#reading.delete(key));
    this.#reading.set(key, reading);
    return reading;
  }

  async #select(after: number, through: number): Promise<FeedEvent[]> {
    type Row = EventRow & Pick<TaskRow, 'task_code' | 'traceparent'> & { position: number };
    const { rows } = await sql<Row>`
      select event.*, task_code, traceparent from ${eventsBetween(after, through)},
        lateral (select task_code, traceparent from task where id = task_id offset 0) ticket`.execute(this.#service.db);
    return rows
      .sort((a, b) => a.position - b.position)
      .map((row) =>
        Object.assign(cloudEventOf(eventFromRow(row, row), row.traceparent), { cursor: String(row.position) }),
      );
  }
}

/** For a `from` clause: the events past `after`, up to and including `through`, in order and with their positions. */
function eventsBetween(after: number, through: number): RawBuilder<unknown> {
  return sql`(
    select position, found.* from (
      select * from (
        select last_position - cardinality(seqs) + place as position, task_id, seq
        from feed, unnest(task_ids, seqs) with ordinality as noted(task_id, seq, place)
        where last_position > ${after} and last_position < ${through + EVENTS_PER_ROW_MAX}) numbered
      where position > ${after} and position <= ${through} order by position) listed,
    lateral (select * from task_event where task_id = listed.task_id and seq = listed.seq offset 0) found) event`;
}

export function positionOf(cursor: string, head: number): number {
  const position = cursor === 'now' ? head : Number(cursor);
  if (position <= head) return position;
  const detail = `The feed ends at ${head}, so this cursor is from another ledger. Start again from "0".`;
  throw new Refusal(410, 'cursor_unknown', detail);
}
