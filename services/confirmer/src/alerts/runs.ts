import { sql } from 'kysely';
import { runsSettled, runStatusOf, type RunEvent } from '@countersign/contracts';
import { consume, firstSeen, transact } from '@countersign/messaging';
import { traceIdOf } from '@countersign/telemetry';
import type { Confirmer } from '../tables.ts';
import { raiseAlerts, resolveAlerts, type NewAlert } from './store.ts';

/** A failed or unintentionally skipped run fires an alert, until that schedule next gets a post out on that channel. */
export function alertOnRuns(service: Confirmer): void {
  consume(service, runsSettled, (events) =>
    transact(service, async (unit) => {
      const delivered = events
        .filter(({ status }) => status === 'accepted')
        .map(({ run }) => `${run.schedule}:${run.channel}`);
      if (delivered.length > 0) await resolveAlerts(unit, sql`schedule || ':' || channel = any(${delivered})`);
      const setbacks = events.filter(isSetback);
      if (setbacks.length > 0) await raiseAlerts(unit, (await firstSeen(unit, 'setback', setbacks)).map(alertOf));
    }),
  );
}

function isSetback({ status, facts }: RunEvent): boolean {
  // Cancelling a run that had failed or was skipped is no news.
  if (status === 'cancelled') return facts.reason_code === 'cancelled' && facts.skip !== 'planned';
  return status !== 'accepted' && facts.skip !== 'planned';
}

function alertOf({ task_code, status, reason, facts, run, traceparent }: RunEvent): NewAlert {
  const { schedule, channel } = run;
  const { reason_code, skip } = facts;
  const [kind, verb] =
    runStatusOf(status, skip !== undefined) === 'SKIPPED'
      ? (['run_skipped', 'was skipped'] as const)
      : (['run_failed', 'failed'] as const);
  const summary = `The post of "${schedule}" on "${channel}" ${verb}. ${reason ?? ''}`.trim();
  return {
    cause: `${kind}:${channel}:${reason_code}`,
    kind,
    summary,
    schedule,
    channel,
    reason_code,
    task_code,
    trace_id: traceIdOf(traceparent),
  };
}
