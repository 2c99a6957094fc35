import { sql } from 'kysely';
import { readRules } from '@countersign/alerts';
import { ALERT_KINDS, runStatusOf, type RunEvent } from '@countersign/contracts';
import { boundedLabel, counter, type Reading } from '@countersign/telemetry/metrics';
import { countMissed } from '../books/absent.ts';
import { balance, sumCounts } from '../books/balance.ts';
import { recentRuns } from '../books/stats.ts';
import type { Confirmer } from '../tables.ts';

const channelLabel = boundedLabel();
const settled = counter('runs_ended_total', 'Runs that ended, as the confirmer heard of them.', ['channel', 'status']);

export function countSettled(events: readonly RunEvent[]): void {
  for (const { status, facts, run } of events) {
    if (status === 'cancelled' && facts.reason_code !== 'cancelled') continue;
    settled.inc({ channel: channelLabel(run.channel), status: runStatusOf(status, facts.skip !== undefined) });
  }
}

export function exposeGauges(service: Confirmer): void {
  service.gauges.push(
    () => readRate(service),
    () => readAlerts(service),
  );
}

async function readRate(service: Confirmer): Promise<Reading[]> {
  const rules = await readRules(service);
  const { channels } = await recentRuns(service, rules);
  const { effective_rate: value, overdue } = balance(sumCounts(channels), 0);
  return [
    ...(value === null ? [] : [{ name: 'effective_rate', help: 'Confirmed share of the recent runs.', value }]),
    { name: 'effective_rate_threshold', help: 'The lowest rate allowed.', value: rules.rate_threshold },
    { name: 'runs_overdue', help: 'Unfinished runs past their deadline.', value: overdue },
  ];
}

async function readAlerts(service: Confirmer): Promise<Reading[]> {
  const firing = await sql<{ kind: string; value: number }>`
    select known as kind, (select count(*) from alerts.alert where kind = known and resolved_at is null) as value
    from unnest(${ALERT_KINDS}::text[]) known`.execute(service.db);
  const routes = await service.db.selectFrom('alerts.route').select('failures').execute();
  const failing = routes.filter(({ failures }) => failures > 0).length;
  return [
    ...firing.rows.map(({ kind, value }) => ({ name: 'alerts_firing', help: 'Alerts.', value, labels: { kind } })),
    { name: 'alert_routes', help: 'Alert routes. With none, nobody is told.', value: routes.length },
    { name: 'alert_routes_failing', help: 'Routes whose channel did not take the last message.', value: failing },
    { name: 'runs_missed', help: 'Runs that were due and never appeared.', value: await countMissed(service, {}) },
  ];
}
