import { sql, type Kysely } from 'kysely';
import { rowset } from '@countersign/database';
import { batched } from '@countersign/messaging';
import { ADAPTERS } from '../adapters.ts';
import { allowanceOf, type Allowance } from '../allowance.ts';
import type { ChannelSettings } from '@countersign/contracts';
import { takeTurn, UNUSED } from './pace.ts';
import { CHANNELS_SCHEMA, type ChannelTables } from './tables.ts';

/** Undefined means "now"; a time says when to ask again. A channel without limits costs no statement. */
export type TakeTurn = (
  channel: Pick<ChannelSettings, 'kind' | 'config'> & { readonly id: string },
  purpose: 'send' | 'look up' | 'look up if there is room to spare',
) => Promise<Date | undefined>;

interface Request extends Allowance {
  readonly spare: boolean;
}

export function turnTaker(db: Kysely<ChannelTables>): TakeTurn {
  const ask = batched((requests: Request[]) => db.transaction().execute((trx) => decide(trx, requests)));
  return ({ id, kind, config }, purpose) => {
    const limits = ADAPTERS[kind].limits(config);
    const allowance = allowanceOf({ id, kind }, limits, purpose === 'send' ? 'send' : 'confirm');
    const spare = purpose === 'look up if there is room to spare';
    return allowance.rates.length === 0 ? Promise.resolve(undefined) : ask({ ...allowance, spare });
  };
}

async function decide(trx: Kysely<ChannelTables>, requests: Request[]): Promise<(Date | undefined)[]> {
  const lanes = [...new Set(requests.map(({ lane }) => lane))].sort();
  const rows = await trx
    .insertInto('pace')
    .values(lanes.map((lane) => ({ lane })))
    // Changes nothing, but locks each row whether or not it existed.
    .onConflict((conflict) => conflict.column('lane').doUpdateSet({ lane: sql`excluded.lane` }))
    .returningAll()
    .execute();
  const paces = new Map(rows.map(({ lane, pace }) => [lane, pace]));
  const now = Date.now();
  const answers = requests.map(({ lane, rates, spare }) => {
    const { pace, againAt } = takeTurn(paces.get(lane) ?? UNUSED, rates, spare, now);
    paces.set(lane, pace);
    return againAt === undefined ? undefined : new Date(Math.ceil(againAt));
  });
  const next = rowset('next', [...paces], { lane: ['text', ([lane]) => lane], pace: ['jsonb', ([, pace]) => pace] });
  await sql`update ${sql.id(CHANNELS_SCHEMA, 'pace')} stored set pace = next.pace
    from ${next} where stored.lane = next.lane`.execute(trx);
  return answers;
}
