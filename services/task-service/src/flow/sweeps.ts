// The moves that the ledger makes by itself. They are found in indexes, so a ticket needs no timer of its own.
import { sql, type RawBuilder } from 'kysely';
import { HOT } from '@countersign/database';
import { LEDGER_ACTOR, serviceCaller, type TicketAction } from '@countersign/contracts';
import { repeatAsLeader, untilBeat } from '@countersign/messaging';
import type { Ledger } from '../ledger/ledger.ts';
import type { TaskRow, TaskService } from '../tables.ts';
import { hasBlocker } from './conditions.ts';
import { raiseNotices } from './notices.ts';
import type { Policy } from './policy.ts';

const PASS_MS = 1000;
const AFTER_TIMERS_MS = 200;
const PAGE = 500;
const STRANDED_EVERY_MS = 4000;
const CLOSING_EVERY_MS_MAX = 60_000;

const sender = serviceCaller(LEDGER_ACTOR);

type Found = Pick<TaskRow, 'task_code' | 'next_seq' | 'executor' | 'lease_expires_at'>;

export function sweepTickets(service: TaskService, ledger: Ledger, policy: Policy): void {
  /** The condition is checked under each row's lock, so a heartbeat or a person that comes first wins. */
  function move(action: TicketAction, condition: RawBuilder<unknown>, why: (task: Found) => string): Promise<number> {
    return ledger.choose(async ({ db }, apply) => {
      const { rows } = await sql<Found>`
        select task_code, next_seq, executor, lease_expires_at from task where ${condition}
        limit ${PAGE} for no key update skip locked`.execute(db);
      if (rows.length === 0) return 0;
      const answers = await apply(
        rows.map((task) => {
          const { task_code, next_seq } = task;
          const receipt_id = `${action}-${next_seq}`;
          return { sender, value: { type: 'receipt', task_code, receipt_id, action, reason: why(task) } };
        }),
      );
      const refused = answers.filter(({ error }) => error);
      if (refused[0]) service.log.error(refused[0], 'The ledger refused its own move. Run `countersign verify`.');
      return answers.length - refused.length;
    });
  }

  const releaseLapsed = (): Promise<number> =>
    move(
      'release',
      sql`lease_expires_at <= ${new Date()} order by lease_expires_at`,
      ({ executor, lease_expires_at }) =>
        `The lease of ${executor} ended at ${lease_expires_at?.toISOString()} without a heartbeat.`,
    );

  /** `is true` and `offset 0` keep the planner on the small index of dependent tickets. */
  const blockStranded = (): Promise<number> =>
    move(
      'block',
      sql`(status in ('dispatched', 'returned')) is true and id = any(array(
        select id from (
          select id, status, blocked_by from task
          where blocked_by <> '[]' and status not in ('accepted', 'closed', 'cancelled') order by id offset 0) task
        where status in ('dispatched', 'returned') and ${hasBlocker(sql`= 'cancelled'`)} limit ${PAGE}))
        and ${hasBlocker(sql`= 'cancelled'`)}`,
      () => 'A ticket in its blocked_by was cancelled. Amend blocked_by and dispatch it again, or cancel it.',
    );

  /** Ids rise with the time of dispatch, so the walk stops at the first ticket too young to be due. */
  async function closeAged(ageS: number): Promise<void> {
    const cutoff = new Date(Date.now() - ageS * 1000);
    for (let after = 0; !service.stopping.aborted;) {
      const { rows } = await sql<Pick<TaskRow, 'id' | 'created_at' | 'updated_at'>>`
        select id, created_at, updated_at from task where status = 'accepted' and id > ${after}
        order by id limit ${PAGE}`.execute(service.db);
      const aged = rows.filter(({ updated_at }) => updated_at <= cutoff).map(({ id }) => id);
      if (aged.length > 0) await move('close', sql`id = any(${aged}) and status = 'accepted'`, () => 'Closed by age.');
      const last = rows[PAGE - 1];
      if (!last || last.created_at > cutoff) return;
      after = last.id;
    }
  }

  repeatAsLeader(service, 'timers', async () => {
    const { rows } = await sql<{ at: Date | null }>`
      ${HOT} select least(min(lease_expires_at), min(remind_at)) as at from task`.execute(service.db);
    const waitMs = (rows[0]?.at?.getTime() ?? Infinity) - Date.now();
    if (waitMs > 0) return Math.min(waitMs, untilBeat(PASS_MS));
    const handled = [await releaseLapsed(), await raiseNotices(service, PAGE)];
    return handled.includes(PAGE) ? 0 : AFTER_TIMERS_MS;
  });

  let closedAt = 0;
  repeatAsLeader(service, 'tidying', async () => {
    const { close_after_s: ageS } = await policy.current();
    if (ageS !== null && Date.now() - closedAt >= Math.min(ageS * 1000, CLOSING_EVERY_MS_MAX)) {
      await closeAged(ageS);
      closedAt = Date.now();
    }
    return (await blockStranded()) === PAGE ? 0 : untilBeat(STRANDED_EVERY_MS);
  });
}
