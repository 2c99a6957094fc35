import { sql, type RawBuilder } from 'kysely';
import { inKeyOrder, insertRows } from '@countersign/database';
import type { Unit } from '@countersign/messaging';
import type { AlertRow, Tables } from '../tables.ts';

export type NewAlert = Pick<AlertRow, 'cause' | 'kind' | 'summary'> &
  Partial<Pick<AlertRow, 'channel' | 'schedule' | 'reason_code' | 'task_code' | 'trace_id'>>;

/** Fires an alert for each cause, or brings the one that is firing up to date. */
export async function raiseAlerts({ db }: Unit<Tables>, alerts: readonly NewAlert[]): Promise<void> {
  if (alerts.length === 0) return;
  const counts = new Map<string, number>();
  for (const { cause } of alerts) counts.set(cause, (counts.get(cause) ?? 0) + 1);
  const now = new Date().toISOString();
  const insert = insertRows(
    'alert',
    inKeyOrder(alerts, ({ cause }) => cause),
    {
      cause: ['text', ({ cause }) => cause],
      kind: ['text', ({ kind }) => kind],
      summary: ['text', ({ summary }) => summary],
      channel: ['text', ({ channel }) => channel],
      schedule: ['text', ({ schedule }) => schedule],
      reason_code: ['text', ({ reason_code }) => reason_code],
      task_code: ['text', ({ task_code }) => task_code],
      trace_id: ['text', ({ trace_id }) => trace_id],
      count: ['int', ({ cause }) => counts.get(cause)],
      fired_at: ['timestamptz', () => now],
    },
  );
  await sql`${insert} on conflict (cause) where resolved_at is null do update set
    summary = excluded.summary, schedule = excluded.schedule, task_code = excluded.task_code,
    trace_id = excluded.trace_id, count = alert.count + excluded.count`.execute(db);
}

export async function resolveAlerts({ db }: Unit<Tables>, which: RawBuilder<unknown>): Promise<void> {
  await sql`update alert set resolved_at = now() where resolved_at is null and ${which}`.execute(db);
}
