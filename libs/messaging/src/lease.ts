import { sql } from 'kysely';
import { HOT, inKeyOrder, rowset } from '@countersign/database';
import { batched } from './batch.ts';
import { repeat, untilBeat, type Loop } from './loop.ts';
import { Unavailable } from './outage.ts';
import type { ServiceCore } from './service.ts';
import type { UnitCore } from './transact.ts';

const LEASE_S = 6;
const RENEW_MS = 2000;

interface Bid {
  readonly name: string;
  /** The epoch at which the bidder believes it holds the lease. */
  readonly epoch: number | undefined;
}

type Renewer = (bid: Bid) => Promise<number | undefined>;
const renewers = new WeakMap<ServiceCore, Renewer>();

/** Gives the lease's epoch, or undefined if another replica holds it. A replica's leases share one statement. */
function renewerOf(service: ServiceCore): Renewer {
  const renewer =
    renewers.get(service) ??
    batched(async (bids: Bid[]) => {
      const bid = rowset(
        'bid',
        inKeyOrder(bids, ({ name }) => name),
        { name: ['text', ({ name }) => name] },
      );
      const held = JSON.stringify(Object.fromEntries(bids.map(({ name, epoch = 0 }) => [name, epoch])));
      const ours = sql`lease.epoch = (${held}::jsonb -> lease.name)::bigint`;
      const { rows } = await sql<Bid>`
        insert into lease select name, 1, now() + make_interval(secs => ${LEASE_S}) from ${bid}
        on conflict (name) do update
          set epoch = case when ${ours} then lease.epoch else lease.epoch + 1 end, expires_at = excluded.expires_at
          where ${ours} or lease.expires_at < now()
        returning name, epoch`.execute(service.sql);
      return bids.map(({ name }) => rows.find((row) => row.name === name)?.epoch);
    });
  renewers.set(service, renewer);
  return renewer;
}

/** The right of one replica to do something alone. The epoch grows with each change of holder. */
export class Lease {
  readonly #service: ServiceCore;
  readonly #name: string;
  #epoch: number | undefined;

  /** `onGained` is called whenever this replica becomes the holder. */
  constructor(service: ServiceCore, name: string, onGained: () => void) {
    this.#service = service;
    this.#name = name;
    const takeOrRenew = renewerOf(service);
    const { stopped } = repeat(service, `lease ${name}`, async () => {
      const before = this.#epoch;
      this.#epoch = await takeOrRenew({ name, epoch: before });
      if (this.#epoch !== undefined && this.#epoch !== before) onGained();
      return untilBeat(RENEW_MS);
    });
    service.onStop(() => stopped.then(() => this.#release()));
  }

  /** What this replica last heard; undefined while another holds the lease. Only `fence` is certain. */
  get epoch(): number | undefined {
    return this.#epoch;
  }

  /** Fails the transaction unless the lease is still at `epoch`, and keeps it there until the transaction ends. */
  fence({ enqueue }: UnitCore, epoch: number): void {
    enqueue(sql`${HOT} select from lease where name = ${this.#name} and epoch = ${epoch} for share`, (rows) => {
      if (rows.length === 0) throw new Unavailable(`The lease "${this.#name}" has passed on; its new holder`);
    });
  }

  async #release(): Promise<void> {
    if (this.#epoch === undefined) return;
    await sql`update lease set expires_at = now() where name = ${this.#name} and epoch = ${this.#epoch}`.execute(
      this.#service.sql,
    );
  }
}

/** Like `repeat`, on one replica at a time. */
export function repeatAsLeader(
  service: ServiceCore,
  name: string,
  pass: (lease: Lease, epoch: number) => Promise<number>,
): Loop {
  const lease = new Lease(service, name, () => loop.wake());
  const loop: Loop = repeat(service, name, () =>
    lease.epoch === undefined ? Promise.resolve(60_000) : pass(lease, lease.epoch),
  );
  return loop;
}
