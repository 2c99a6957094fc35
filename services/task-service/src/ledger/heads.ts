import { sql, type RawBuilder, type Transaction } from 'kysely';
import { rowset } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';
import { LRUCache } from 'lru-cache';
import type { CommandError, TicketStatus } from '@countersign/contracts';
import { evolve, type TicketState } from '../rules/state.ts';
import type { Tables, TaskRow } from '../tables.ts';
import { eventFromRow, readEvents } from './rows.ts';

const CACHE_BYTES_MAX = 64 * 1024 * 1024;
/** How long a head keeps its place in a full cache. */
const PLACE_HELD_MS = 60_000;
const WARY_MS = 60_000;
const FINISHED = new Set<TicketStatus>(['accepted', 'closed', 'cancelled']);

/** What became of a receipt: the event that it made, or the rules' refusal. */
export type Outcome = { readonly fingerprint: string } & (
  | { readonly seq: number; readonly status: TicketStatus }
  | { readonly error: CommandError }
);

/** A ticket, and all that is needed to answer a command for it. One transaction at a time owns and changes it. */
export interface Head {
  /** Unset until the ticket's row is inserted. */
  id: number | undefined;
  version: number;
  state: TicketState;
  /** Heartbeats move it, and they are not events. */
  leaseExpiresAt: string | null;
  readonly traceparent: string;
  /** By `receiptKey`. */
  readonly outcomes: Map<string, Outcome>;
}

/** An actor's id holds no space. */
export const receiptKey = (actor: string, receiptId: string): string => `${actor} ${receiptId}`;

type Locked = Pick<TaskRow, 'id' | 'task_code' | 'version' | 'traceparent' | 'lease_expires_at'>;

/** A head that was taken on trust turned out to be behind its row. */
export class StaleHead extends Error {}

export interface Checkout {
  readonly heads: Map<string, Head>;
  /** Those whose rows were neither locked nor read. */
  readonly onTrust: Head[];
}

/**
 * Keeps the heads of unfinished tickets between batches. A row's version says whether its head is current. It is read
 * beforehand under the row's lock or, while no other replica seems to write these tickets, compared as it is written.
 */
export class Heads {
  readonly #cache = new LRUCache<string, Head>({
    maxSize: CACHE_BYTES_MAX,
    sizeCalculation: bytesOf,
    ttl: PLACE_HELD_MS,
    allowStale: true,
  });
  #waryUntil = 0;

  get isTrusted(): boolean {
    return Date.now() >= this.#waryUntil;
  }

  distrust(): void {
    this.#waryUntil = Date.now() + WARY_MS;
  }

  /** The tickets that exist. Their heads leave the cache, so a rollback leaves none wrong. */
  async checkOut(db: Transaction<Tables>, codes: readonly string[], trusting: boolean): Promise<Checkout> {
    const heads = new Map<string, Head>();
    const onTrust: Head[] = [];
    const toLock = new Map<string, number>();
    for (const code of new Set(codes)) {
      const head = this.#cache.peek(code);
      this.#cache.delete(code);
      if (head) heads.set(code, head);
      // Heartbeats change a leased ticket's row, and not its head.
      if (head && trusting && !head.leaseExpiresAt) onTrust.push(head);
      else toLock.set(code, head?.version ?? 0);
    }
    const stale = toLock.size > 0 ? (await lockRows(toLock).execute(db)).rows : [];
    if (stale.some(({ task_code }) => heads.get(task_code)?.leaseExpiresAt === null)) this.distrust();
    if (stale.length > 0) for (const head of await load(db, stale)) heads.set(head.state.task_code, head);
    return { heads, onTrust };
  }

  /**
   * Call only after the commit. A full cache turns heads away: if each pushed the oldest out, a sender that goes round
   * more tickets than fit would never find one.
   */
  keep(heads: Iterable<Head>): void {
    const unfinished = [...heads].filter(({ state }) => !FINISHED.has(state.status));
    const bytes = unfinished.reduce((sum, head) => sum + bytesOf(head), 0);
    const fit = (): boolean => this.#cache.calculatedSize + bytes <= CACHE_BYTES_MAX;
    if (!fit()) this.#cache.purgeStale();
    if (fit()) for (const head of unfinished) this.#cache.set(head.state.task_code, head);
  }
}

/** Fails the transaction unless these heads, which it does not write, are current. */
export function requireCurrent({ enqueue }: UnitCore, heads: readonly Head[]): void {
  if (heads.length === 0) return;
  enqueue(lockRows(new Map(heads.map(({ state, version }) => [state.task_code, version]))), (stale) => {
    if (stale.length > 0) throw new StaleHead();
  });
}

/** Locks in one fixed order, and gives the rows that are not at these versions. */
function lockRows(versions: ReadonlyMap<string, number>): RawBuilder<Locked> {
  const known = rowset('known', [...versions.keys()].sort(), {
    task_code: ['text', (code) => code],
    version: ['int', (code) => versions.get(code)],
  });
  return sql`select locked.* from ${known}, lateral (
      select id, task_code, version, traceparent, lease_expires_at from task where task_code = known.task_code
      offset 0 for no key update) locked
    where locked.version <> known.version`;
}

async function load(db: Transaction<Tables>, tasks: readonly Locked[]): Promise<Head[]> {
  const events = await readEvents(
    db,
    tasks.map(({ id }) => id),
  );
  const heads = new Map<number, Head>();
  for (const task of tasks) {
    const outcomes = new Map<string, Outcome>();
    let state: TicketState | undefined;
    for (const row of events.get(task.id) ?? []) {
      state = evolve(state, eventFromRow(task, row));
      const { actor, receipt_id, fingerprint, seq, to_status: status } = row;
      if (receipt_id && fingerprint) outcomes.set(receiptKey(actor, receipt_id), { fingerprint, seq, status });
    }
    if (!state) throw new Error(`${task.task_code} has no events. Run \`countersign verify\`.`);
    const { id, version, traceparent } = task;
    const leaseExpiresAt = task.lease_expires_at?.toISOString() ?? null;
    heads.set(id, { id, version, traceparent, state, leaseExpiresAt, outcomes });
  }
  const refusals = await db
    .selectFrom('refusal')
    .selectAll()
    .where('task_id', '=', sql<number>`any(${[...heads.keys()]}::bigint[])`)
    .execute();
  for (const { task_id, actor, receipt_id, fingerprint, code, message } of refusals) {
    heads.get(task_id)?.outcomes.set(receiptKey(actor, receipt_id), { fingerprint, error: { code, message } });
  }
  return [...heads.values()];
}

/** An estimate. Text counts twice over, as dispatched and as amended. */
function bytesOf({ state: { fields }, outcomes }: Head): number {
  const chars = fields.title.length + (fields.description?.length ?? 0) + String(fields.criteria).length;
  return 1200 + 4 * chars + 250 * outcomes.size;
}
