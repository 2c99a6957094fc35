import { sql } from 'kysely';
import { raiseAlerts, resolveAlerts, type NewAlert } from '@countersign/alerts';
import { runsSettled, runStatusOf, type RunEvent } from '@countersign/contracts';
import { inKeyOrder, insertRows, rowset } from '@countersign/database';
import { consume, firstSeen, setbacksAfter, transact, type Unit } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import type { Confirmer, Tables } from '../tables.ts';
import { countSettled } from './gauges.ts';

/** A cause that fired this often within `FLAPPING` stays firing until it has been quiet that long. */
const FLAPPING_FIRINGS = 3;
const FLAPPING = sql`interval '10 minutes'`;
/** A run's time is stamped before its commit, so each sweep goes back this far before the last. */
const SWEEP_OVERLAP_MS = 90_000;

/**
 * A failed or unintentionally skipped run fires an alert. That resolves once each of its schedules has got that post
 * or a later one out on the channel, or has had the run cancelled.
 */
export function alertOnRuns(service: Confirmer): void {
  consume(service, runsSettled, async (events) => {
    await transact(service, async (unit) => {
      await openSetbacks(unit, events);
      if (await closeSetbacks(unit, events)) await resolveRecovered(unit);
    });
    countSettled(events);
  });
}

/** The broker may lose a message that it has acknowledged, so the ledger is also asked what has gone wrong lately. */
export async function sweepSetbacks(service: Confirmer): Promise<void> {
  const { db } = service;
  const startedAt = new Date();
  const { swept_at } = await db.selectFrom('setback_sweep').select('swept_at').executeTakeFirstOrThrow();
  for await (const page of setbacksAfter(service, new Date(swept_at.getTime() - SWEEP_OVERLAP_MS)))
    await transact(service, (unit) => openSetbacks(unit, page));
  await transact(service, async (unit) => {
    await resolveRecovered(unit);
    await unit.db.updateTable('setback_sweep').set({ swept_at: startedAt }).execute();
  });
}

async function openSetbacks(unit: Unit<Tables>, events: readonly RunEvent[]): Promise<void> {
  const setbacks = events.filter(isSetback);
  if (setbacks.length === 0) return;
  const fresh = (await firstSeen(unit, 'setback', setbacks)).sort((a, b) => a.run.due_at.localeCompare(b.run.due_at));
  if (fresh.length === 0) return;
  const insert = insertRows(
    'open_setback',
    inKeyOrder(fresh, (event) => `${event.run.schedule} ${causeOf(event)}`),
    {
      cause: ['text', causeOf],
      schedule: ['text', ({ run }) => run.schedule],
      channel: ['text', ({ run }) => run.channel],
      task_code: ['text', ({ task_code }) => task_code],
      due_at: ['timestamptz', ({ run }) => run.due_at],
    },
  );
  await sql`${insert} on conflict (schedule, channel, cause) do update
    set task_code = excluded.task_code, due_at = excluded.due_at where open_setback.due_at <= excluded.due_at`.execute(
    unit.db,
  );
  await raiseAlerts(unit, fresh.map(alertOf));
}

/** True if any was open. */
async function closeSetbacks({ db }: Unit<Tables>, events: readonly RunEvent[]): Promise<boolean> {
  const endings = events.filter((event) => ['accepted', 'cancelled'].includes(event.status) && !isSetback(event));
  if (endings.length === 0) return false;
  const ended = rowset('ended', endings, {
    schedule: ['text', ({ run }) => run.schedule],
    channel: ['text', ({ run }) => run.channel],
    task_code: ['text', ({ task_code }) => task_code],
    delivered_due_at: ['timestamptz', ({ status, run }) => (status === 'accepted' ? run.due_at : null)],
  });
  const { rows } = await sql`delete from open_setback open using ${ended}
    where open.schedule = ended.schedule and open.channel = ended.channel
      and (open.task_code = ended.task_code or open.due_at < ended.delivered_due_at) returning 1`.execute(db);
  return rows.length > 0;
}

/** The comparison of `count` fails if the cause recurs while this waits for the alert's row, which so stays firing. */
function resolveRecovered(unit: Unit<Tables>): Promise<void> {
  return resolveAlerts(
    unit,
    sql`kind in ('run_failed', 'run_skipped') and cause not in (select cause from open_setback)
      and count = (select count from alerts.alert seen where seen.id = alert.id)
      and (raised_at < now() - ${FLAPPING} or ${FLAPPING_FIRINGS} > 1 + (
        select count(*) from alerts.alert earlier
        where earlier.cause = alert.cause and earlier.resolved_at > alert.fired_at - ${FLAPPING}))`,
  );
}

function isSetback({ status, facts }: RunEvent): boolean {
  // Cancelling a run that had failed or was skipped is no news.
  if (status === 'cancelled') return facts.reason_code === 'cancelled' && facts.skip !== 'planned';
  return status !== 'accepted' && facts.skip !== 'planned';
}

function kindOf({ status, facts }: RunEvent): 'run_skipped' | 'run_failed' {
  return runStatusOf(status, facts.skip !== undefined) === 'SKIPPED' ? 'run_skipped' : 'run_failed';
}

function causeOf(event: RunEvent): string {
  return `${kindOf(event)}:${event.run.channel}:${event.facts.reason_code}`;
}

function alertOf(event: RunEvent): NewAlert {
  const { task_code, reason, facts, run, traceparent } = event;
  const { schedule, channel } = run;
  const kind = kindOf(event);
  const verb = kind === 'run_skipped' ? 'was skipped' : facts.may_be_live ? 'failed, but may be live' : 'failed';
  return {
    cause: causeOf(event),
    kind,
    summary: `The post of "${schedule}" on "${channel}" ${verb}. ${reason ?? ''}`.trim(),
    schedule,
    channel,
    reason_code: facts.reason_code,
    task_code,
    trace_id: traceIdOf(traceparent),
  };
}
