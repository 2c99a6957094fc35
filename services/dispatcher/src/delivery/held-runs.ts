import { sql } from 'kysely';
import type { ChannelStore } from '@countersign/channels';
import { inKeyOrder } from '@countersign/database';
import { ledgerClient, repeatAsLeader, type Unit, untilBeat } from '@countersign/messaging';
import { suspectChannels } from '../health/wake.ts';
import type { Dispatcher, HeldRun, Tables } from '../tables.ts';
import type { Order } from './orders.ts';
import { isPause, pauseOf, type Ending } from './progress.ts';
import { TO_LOOK_UP } from './restored.ts';

const PASS_MS = 2000;
const RUNS_PER_PASS = 500;

export interface Blocked {
  readonly held: HeldRun;
  /** An error blocked it, not a missing condition. */
  readonly failed: boolean;
}

export function heldRunOf(
  { task_code, seq, run, traceparent }: Order,
  { action, facts = {} }: Ending,
  began: Date,
): Blocked | undefined {
  if (action !== 'block' || facts.reason_code === 'too_late') return undefined;
  const times = {
    failed_at: isPause(facts) ? null : began,
    due_at: new Date(run.due_at),
    not_after: new Date(run.not_after),
  };
  return { held: { task_code, seq: seq + 2, channel: run.channel, traceparent, ...times }, failed: !facts.skip };
}

/** Keeps blocked runs for when their channel works again, and has the channels that failed checked. */
export async function holdRuns(unit: Unit<Tables>, blocked: readonly Blocked[]): Promise<void> {
  if (blocked.length === 0) return;
  await unit.db
    .insertInto('held_run')
    .values(
      inKeyOrder(
        blocked.map(({ held }) => held),
        ({ task_code }) => task_code,
      ),
    )
    .onConflict((conflict) =>
      conflict.column('task_code').doUpdateSet((row) => ({
        seq: row.ref('excluded.seq'),
        failed_at: row.ref('excluded.failed_at'),
        not_after: row.ref('excluded.not_after'),
      })),
    )
    .execute();
  await suspectChannels(
    unit,
    blocked.filter(({ failed }) => failed).map(({ held }) => held.channel),
  );
}

/**
 * Dispatches held runs again once their pause has ended, or their channel has been cleared since they failed. Those
 * that a restored backup holds may have gone on since it was made, so they are dispatched at once, to be looked up.
 */
export function releaseHeldRuns(service: Dispatcher, store: ChannelStore): void {
  const { db } = service;
  const tellLedger = ledgerClient(service);

  async function releasable(): Promise<{ runs: HeldRun[]; reason?: string }> {
    const holding = await db.selectFrom('held_run').select('channel').distinct().execute();
    if (holding.length === 0) return { runs: [] };
    const { restored_at } = await store.sending();
    const restored = restored_at
      ? await db.selectFrom('held_run').selectAll().where('due_at', '<', restored_at).limit(RUNS_PER_PASS).execute()
      : [];
    if (restored.length > 0) return { runs: restored, reason: TO_LOOK_UP };
    await db.deleteFrom('held_run').where('not_after', '<', new Date()).execute();
    const channels = await store.current(holding.map(({ channel }) => channel));
    const open = channels.flatMap((channel) => (channel?.enabled && !pauseOf(channel) ? [channel.id] : []));
    const { rows } = await sql<HeldRun>`
      select held_run.* from held_run left join channel_health using (channel)
      where channel = any(${open}::text[]) and (failed_at is null or cleared_at > failed_at)
      order by not_after limit ${RUNS_PER_PASS}`.execute(db);
    return { runs: rows };
  }

  function release({ task_code, seq, failed_at, traceparent }: HeldRun, why: string | undefined): Promise<unknown> {
    const reason = why ?? (failed_at ? 'The channel has passed its check.' : 'The pause has ended.');
    const key = { task_code, receipt_id: `release:${seq}`, expected_seq: seq };
    return tellLedger({ type: 'receipt', ...key, action: 'dispatch', reason, traceparent });
  }

  repeatAsLeader(service, 'held runs', async () => {
    const { runs, reason } = await releasable();
    if (runs.length === 0) return untilBeat(PASS_MS);
    // One that a person has cancelled or sent again meanwhile is refused as stale.
    await Promise.all(runs.map((run) => release(run, reason)));
    await sql`delete from held_run where (task_code, seq) in (
      select * from unnest(${runs.map(({ task_code }) => task_code)}::text[], ${runs.map(({ seq }) => seq)}::int[]))`.execute(
      db,
    );
    return 0;
  });
}
