import { percent, silentService, type NewAlert } from '@countersign/alerts';
import type { AlertRules, OverdueRuns, RunCounts, ServiceName, Vitals } from '@countersign/contracts';
import { balance, sumCounts } from '../books/balance.ts';
import { waitingFor } from '../explain/explanation.ts';

/** Something wrong as of one look. It fires once it has held at every look for `forMs`. */
export interface Condition {
  readonly alert: NewAlert;
  readonly forMs: number;
}

/** Long enough for the confirmer's own look-up at a deadline to end the run. */
const OVERDUE_FOR_MS = 15_000;

export const BROKER_SILENT: NewAlert = {
  cause: 'service_silent:nats',
  kind: 'service_silent',
  summary: 'NATS is not answering. No ticket or post can move until it is back; no work is lost. Restart it.',
  count: 1,
};

/** `vitals` is undefined for a service that did not answer. */
export function serviceConditions(name: ServiceName, vitals: Vitals | undefined, rules: AlertRules): Condition[] {
  const forMs = rules.silent_after_s * 1000;
  if (!vitals) return [{ alert: silentService(name), forMs }];
  const { stalled, outbox_age_s, outbox_subject, dead_letters } = vitals;
  const conditions: Condition[] = [];
  if (stalled.length > 0) {
    conditions.push({ alert: silentService(name, `makes no progress in "${stalled.join('", "')}"`), forMs });
  }
  if (outbox_age_s >= rules.outbox_age_s) {
    const summary = `A message of ${name} for ${outbox_subject} has waited ${Math.round(outbox_age_s)} s to be published. Check that NATS has disk space and that the stream is not full.`;
    conditions.push({ alert: { cause: `outbox_old:${name}`, kind: 'outbox_old', summary, count: 1 }, forMs: 0 });
  }
  if (dead_letters > 0) {
    const summary = `Messages or jobs that ${name} could not handle and has set aside: ${dead_letters}. List the dead letters, mend the cause, then replay or discard them.`;
    const alert = { cause: `dead_letters:${name}`, kind: 'dead_letters', summary, count: dead_letters } as const;
    conditions.push({ alert, forMs: 0 });
  }
  return conditions;
}

export function rateConditions(channels: readonly (RunCounts & { key: string })[], rules: AlertRules): Condition[] {
  const total = sumCounts(channels);
  const { effective_rate } = balance(total, 0);
  if (effective_rate === null || effective_rate >= rules.rate_threshold) return [];
  const lost = ({ failed, skipped, skipped_planned, overdue }: RunCounts): number =>
    failed + skipped - skipped_planned + overdue;
  const worst = channels
    .filter((counts) => lost(counts) > 0)
    .sort((a, b) => lost(b) - lost(a))
    .slice(0, 3)
    .map((counts) => `${lost(counts)} on "${counts.key}"`);
  const summary = `The effective rate is ${percent(effective_rate)}, below ${percent(rules.rate_threshold)}: ${total.success} of the last ${total.success + lost(total)} runs were confirmed. Lost: ${worst.join(', ')}. The other alerts give the causes.`;
  return [{ alert: { cause: 'rate_low', kind: 'rate_low', summary, count: 1 }, forMs: rules.rate_for_s * 1000 }];
}

export function overdueCondition(
  { status, runs, ...first }: OverdueRuns,
  silent: readonly ServiceName[],
  { silent_after_s }: AlertRules,
): Condition {
  const summary = `The post of "${first.schedule}" on "${first.channel}" is past its deadline. It waits for ${waitingFor(status, silent)}.`;
  return {
    alert: { cause: `run_overdue:${first.channel}:${status}`, kind: 'run_overdue', summary, count: runs, ...first },
    forMs: Math.min(OVERDUE_FOR_MS, silent_after_s * 1000),
  };
}

export function missingChannelCondition(route: string, channel: string): Condition {
  const summary = `The alert route "${route}" names the channel "${channel}", which is disabled or deleted. Enable it, or change the route.`;
  const cause = `route_broken:${route}:${channel}`;
  return { alert: { cause, kind: 'route_broken', summary, reason_code: 'channel_not_configured', count: 1 }, forMs: 0 };
}

/** Remembers since when each condition has held. */
export class Patience {
  #since = new Map<string, number>();

  /** The alerts of the conditions that have now held long enough. */
  ripe(conditions: readonly Condition[], now: number): NewAlert[] {
    this.#since = new Map(conditions.map(({ alert: { cause } }) => [cause, this.#since.get(cause) ?? now]));
    return conditions
      .filter(({ alert, forMs }) => now - (this.#since.get(alert.cause) ?? now) >= forMs)
      .map(({ alert }) => alert);
  }
}
