import { sql, type RawBuilder } from 'kysely';
import { storable, type AlertFacts } from '@countersign/contracts';
import { inKeyOrder } from '@countersign/database';
import type { UnitCore } from '@countersign/messaging';

export const ALERTS_CHANGED = 'alerts changed';
/** Not a usual gap between posts, so that no schedule sits on the line. */
const QUIET_SPELL = sql`interval '90 minutes'`;

/** With `count`, a state that holds now, such as 3 dead letters. Without, one more occurrence. */
export type NewAlert = AlertFacts & { readonly count?: number };

/**
 * When the silences that cover the row `alert` end. A resolved alert is judged as of its resolution, so that the end
 * of a silence brings no old news.
 */
export const SILENCED_UNTIL: RawBuilder<Date | null> = sql`(
  select max(until) from alerts.silence
  where coalesce(alert.resolved_at, now()) between silence.created_at and until
    and (silence.cause is null or silence.cause = alert.cause)
    and (silence.kind is null or silence.kind = alert.kind)
    and (silence.channel is null or silence.channel = alert.channel)
    and (silence.schedule is null or alert.schedules = array[silence.schedule]))`;

/** Fires an alert for each cause, or brings the one that is firing up to date. */
export async function raiseAlerts(unit: UnitCore, alerts: readonly NewAlert[]): Promise<void> {
  const byCause = new Map<string, NewAlert[]>();
  for (const alert of alerts) {
    if (byCause.get(alert.cause)?.push(alert) === undefined) byCause.set(alert.cause, [alert]);
  }
  for (const latest of inKeyOrder(alerts, ({ cause }) => cause)) {
    await raise(unit, latest, byCause.get(latest.cause) ?? []);
  }
}

async function raise(unit: UnitCore, latest: NewAlert, all: readonly NewAlert[]): Promise<void> {
  const { cause, kind, channel, schedule, reason_code, task_code, trace_id } = latest;
  const summary = storable(latest.summary, 2000);
  const schedules = [...new Set(all.flatMap((alert) => alert.schedule ?? []))];
  if (task_code && latest.count === undefined) await renewIfQuiet(unit, cause, task_code);
  // Updating first keeps a lasting cause from using up ids, which people read out to each other.
  const { rows } = await sql<{ id: number }>`
    with updated as (
      update alerts.alert set summary = ${summary}, schedule = ${schedule}, reason_code = ${reason_code},
        task_code = ${task_code}, trace_id = ${trace_id}, raised_at = now(),
        schedules = array(select distinct unnest(schedules || ${schedules}::text[])),
        count = coalesce(${latest.count}, count + ${all.length})
      where cause = ${cause} and resolved_at is null returning id)
    insert into alerts.alert (cause, kind, summary, channel, schedule, schedules, reason_code, task_code, trace_id, count)
    select ${cause}, ${kind}, ${summary}, ${channel}, ${schedule}, ${schedules}, ${reason_code}, ${task_code},
      ${trace_id}, ${latest.count ?? all.length}
    where not exists (select from updated)
    on conflict (cause) where resolved_at is null do nothing returning id`.execute(unit.db);
  for (const { id } of rows) {
    unit.afterCommit(() => {
      unit.service.log.warn({ alert: id, kind, summary, task_code, trace_id }, 'An alert fired');
      unit.service.signals.emit(ALERTS_CHANGED);
    });
  }
}

/**
 * An alert may fire for weeks over one post that nobody sent again. Another post lost after a quiet spell is news, so
 * the alert is told anew, although it was acknowledged.
 */
async function renewIfQuiet(unit: UnitCore, cause: string, task_code: string): Promise<void> {
  const { rows } = await sql`
    with renewed as (
      update alerts.alert set acknowledged_by = null, acknowledged_at = null
      where cause = ${cause} and resolved_at is null and task_code <> ${task_code} and raised_at < now() - ${QUIET_SPELL}
      returning id)
    update alerts.delivery set told_at = null from renewed where alert_id = renewed.id returning route`.execute(
    unit.db,
  );
  if (rows.length > 0) unit.afterCommit(() => unit.service.signals.emit(ALERTS_CHANGED));
}

/** Resolves the firing alerts for which `which`, a condition on the row `alert`, holds. */
export async function resolveAlerts(unit: UnitCore, which: RawBuilder<unknown>): Promise<void> {
  const { rows } = await sql<{ id: number; kind: string }>`
    update alerts.alert set resolved_at = now() where resolved_at is null and (${which}) returning id, kind`.execute(
    unit.db,
  );
  for (const { id, kind } of rows) {
    unit.afterCommit(() => {
      unit.service.log.info({ alert: id, kind }, 'An alert resolved');
      unit.service.signals.emit(ALERTS_CHANGED);
    });
  }
}
