import { sql, type Kysely } from 'kysely';
import type { Ticket } from '@countersign/contracts';
import type { Tables } from '../tables.ts';

/** A pool may be named before it has members, so a mistyped one is not refused. Its requester has to be told. */
export async function waitsInEmptyPool(db: Kysely<Tables>, ticket: Ticket): Promise<boolean> {
  const { status, executor, pool, acceptor } = ticket;
  if (status !== 'dispatched' || executor || !pool) return false;
  const { rows } = await sql`
    select from actor where not disabled and ${pool} = any(pools) and id <> ${acceptor} limit 1`.execute(db);
  return rows.length === 0;
}
