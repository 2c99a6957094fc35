import { randomUUID } from 'node:crypto';
import { sql, type Kysely, type RawBuilder } from 'kysely';
import type { z } from 'zod';
import { claimTask, COMMAND_REFUSALS, Refusal, type Caller, type TicketWithEvents } from '@countersign/contracts';
import { Bell, serve, type RequestContext } from '@countersign/messaging';
import type { Ledger } from '../ledger/ledger.ts';
import { historyOf, requireTask, stateOf, viewTicket } from '../ledger/view.ts';
import { standing } from '../rules/act.ts';
import type { Tables, TaskService } from '../tables.ts';
import { BY_PRIORITY, inPool, UNHINDERED } from './conditions.ts';
import { hearOffers, offerTo } from './offers.ts';

/** A program may die holding its ticket. A person sends no heartbeats, and is reminded by deadlines instead. */
const PROGRAM_LEASE_S = 3600;
/** For what no offer announces, such as a blocker's acceptance. */
const POLL_MS = 1000;

type Terms = z.output<typeof claimTask.input>['body'];

export function serveClaims(service: TaskService, ledger: Ledger): void {
  const offers = hearOffers(service);

  function claimOnce(terms: Terms, pools: string[], context: RequestContext): Promise<TicketWithEvents | null> {
    const { caller, traceparent } = context;
    const { key, lease_s = caller.kind === 'human' ? undefined : PROGRAM_LEASE_S } = terms;
    return ledger.choose(async ({ db }, apply) => {
      const claimed = key === undefined ? undefined : await claimedBefore(db, caller, key);
      const task_code = claimed ?? (await lockNext(db, caller.id, pools));
      if (task_code === undefined) return null;
      if (!claimed) {
        const value = { type: 'receipt', task_code, receipt_id: `claim-${randomUUID()}`, action: 'start', lease_s };
        const [{ error, seq = 0 } = {}] = await apply([{ value, sender: caller, traceparent }]);
        if (error) throw new Refusal(COMMAND_REFUSALS[error.code], error.code, error.message);
        if (key) await db.insertInto('claim').values({ actor: caller.id, key, task_code, seq }).execute();
      }
      return viewTicket(db, task_code, caller);
    });
  }

  serve(service, claimTask, async ({ body: terms }, context) => {
    const { caller, hungUp } = context;
    const pools = poolsOf(caller, terms.pool);
    const endsAt = Date.now() + terms.wait_s * 1000;
    const bell = new Bell();
    const takers = [offerTo.actor(caller.id), ...pools.map(offerTo.pool)];
    for (const taker of takers) offers.on(taker, bell.ring);
    try {
      // A caller that has gone would hold its ticket until the lease ends.
      while (!hungUp?.aborted) {
        const ticket = await claimOnce(terms, pools, context);
        if (ticket || Date.now() >= endsAt || service.stopping.aborted) return ticket;
        await bell.wait(Math.min(POLL_MS, endsAt - Date.now()));
      }
      return null;
    } finally {
      for (const taker of takers) offers.off(taker, bell.ring);
    }
  });
}

function poolsOf({ id, pools }: Caller, wanted: string | undefined): string[] {
  if (wanted === undefined) return pools;
  if (pools.includes(wanted)) return [wanted];
  throw new Refusal(403, 'not_in_pool', `${id} is not in the pool "${wanted}". Check the name, or ask an admin.`);
}

/** The ticket that this key got, if it got one. Repeats of a key take turns. */
async function claimedBefore(db: Kysely<Tables>, caller: Caller, key: string): Promise<string | undefined> {
  await sql`select pg_advisory_xact_lock(hashtext(${caller.id}), hashtext(${key}))`.execute(db);
  const claim = await db
    .selectFrom('claim')
    .selectAll()
    .where('actor', '=', caller.id)
    .where('key', '=', key)
    .executeTakeFirst();
  if (!claim) return undefined;
  const { task_code, seq } = claim;
  const task = await requireTask(db, task_code, true);
  const state = stateOf(task, await historyOf(db, task));
  if (state.stint?.seq === seq) return task_code;
  // Showing the ticket as it is now would hand a stale holder a fresh `seq`.
  const detail = `This key claimed ${task_code}, and that claim has ended. ${standing(state, { actor: caller })}`;
  throw new Refusal(409, 'claim_ended', `${detail} Give a new claim a new key.`, { task_code });
}

async function lockNext(db: Kysely<Tables>, actor: string, pools: string[]): Promise<string | undefined> {
  // `is true` keeps the planner off the index of statuses, where it would read the whole team's backlog.
  const own = await lockFirst(
    db,
    sql`owner_id = ${actor} and kind = 'task' and (status in ('dispatched', 'returned')) is true and ${UNHINDERED}`,
  );
  if (own) return own;
  for (const pool of pools.length > 1 ? await byFirstTicket(db, actor, pools) : pools) {
    const pooled = await lockFirst(db, inPool(sql`${pool}`, actor));
    if (pooled) return pooled;
  }
  return undefined;
}

/** Skips rows that other claims hold, so claims never queue behind one another. */
async function lockFirst(db: Kysely<Tables>, condition: RawBuilder<unknown>): Promise<string | undefined> {
  const { rows } = await sql<{ task_code: string }>`
    select task_code from task where ${condition} order by ${BY_PRIORITY} limit 1
    for no key update skip locked`.execute(db);
  return rows[0]?.task_code;
}

/** The pools that have work, most urgent first. It locks nothing, so it hides no ticket from other claims. */
async function byFirstTicket(db: Kysely<Tables>, actor: string, pools: string[]): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select name from unnest(${pools}::text[]) name, lateral (
      select priority, id from task where ${inPool(sql`name`, actor)} order by ${BY_PRIORITY} limit 1) first
    order by ${BY_PRIORITY}`.execute(db);
  return rows.map(({ name }) => name);
}
