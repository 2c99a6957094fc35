import { sql } from 'kysely';
import type { ComingRun } from '@countersign/contracts';
import { raiseAlert, resolveAlert, transact, type Unit } from '@countersign/messaging';
import type { Dispatcher, HealthRow, Tables } from '../tables.ts';
import { comingRuns } from './coming-runs.ts';
import { describeBreak, healthAfter, readPatrolTiming, type Checked } from './rules.ts';
import { wakePatrols } from './wake.ts';

const CHECKS_KEPT = 1000;

const causeOf = (channel: string): string => `channel_broken:${channel}`;

/** The health table: each channel's checks, and the alert that fires while it is broken. */
export class HealthRecord {
  readonly #service: Dispatcher;
  readonly #nextPatrol = readPatrolTiming(process.env);

  constructor(service: Dispatcher) {
    this.#service = service;
  }

  async of(channels: readonly string[]): Promise<Map<string, HealthRow>> {
    const rows = await this.#service.db
      .selectFrom('channel_health')
      .selectAll()
      .where('channel', '=', sql<string>`any(${channels}::text[])`)
      .execute();
    return new Map(rows.map((row) => [row.channel, row]));
  }

  /** Also wakes the channel's patrol, which keeps the repair ticket in step, unless the patrol made this check. */
  async add(checked: Checked): Promise<{ health: HealthRow; wouldFail: ComingRun[] | null }> {
    const { channel, version, result, occasion } = checked;
    const wouldFail = result.ok ? [] : await comingRuns(this.#service, channel);
    const health = await transact(this.#service, async (unit) => {
      const before = await lockHealth(unit, channel);
      if (before && before.latest.version > version) return before;
      const after = healthAfter(before, checked, this.#nextPatrol, new Date());
      await store(unit, after);
      if (after.broken_since && !before?.broken_since) {
        const about = {
          channel,
          reason_code: after.latest.reason_code ?? undefined,
          task_code: after.repair_ticket ?? undefined,
        };
        raiseAlert(unit, {
          cause: causeOf(channel),
          kind: 'channel_broken',
          summary: describeBreak(after, wouldFail),
          ...about,
        });
      } else if (before?.broken_since && !after.broken_since) resolveAlert(unit, causeOf(channel));
      if (occasion === 'save' || occasion === 'request') await wakePatrols(unit, [channel]);
      return after;
    });
    return { health, wouldFail };
  }

  /** A channel that is disabled or deleted needs no repair. Its runs are skipped, with alerts of their own. */
  retire(channel: string): Promise<void> {
    return transact(this.#service, async (unit) => {
      if (!(await lockHealth(unit, channel))?.broken_since) return;
      await unit.db.updateTable('channel_health').set({ broken_since: null }).where('channel', '=', channel).execute();
      resolveAlert(unit, causeOf(channel));
    });
  }

  async forgetTicket(channel: string): Promise<void> {
    await this.#service.db
      .updateTable('channel_health')
      .set({ repair_ticket: null })
      .where('channel', '=', channel)
      .where('broken_since', 'is', null)
      .execute();
  }
}

function lockHealth({ db }: Unit<Tables>, channel: string): Promise<HealthRow | undefined> {
  return db.selectFrom('channel_health').selectAll().where('channel', '=', channel).forUpdate().executeTakeFirst();
}

async function store({ db }: Unit<Tables>, health: HealthRow): Promise<void> {
  const { channel, latest } = health;
  await db
    .insertInto('channel_health')
    .values(health)
    .onConflict((conflict) => conflict.column('channel').doUpdateSet(health))
    .execute();
  await db.insertInto('channel_check').values({ channel, result: latest }).execute();
  await sql`delete from channel_check where channel = ${channel} and id <= (
    select id from channel_check where channel = ${channel} order by id desc offset ${CHECKS_KEPT} limit 1)`.execute(
    db,
  );
}
