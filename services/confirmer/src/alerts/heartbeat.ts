import { sql } from 'kysely';
import { raiseAlerts, resolveAlerts } from '@countersign/alerts';
import { echoesOf, hideSecrets } from '@countersign/contracts';
import { SetupError } from '@countersign/database';
import { transact } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { Confirmer } from '../tables.ts';

const EVERY_MS = 60_000;
const TIMEOUT_MS = 5000;
const FAILURES_TO_ALERT = 3;
const KIND = 'monitor_unreachable';

/**
 * Gives what the watch calls after each pass: it pings the outside monitor, which raises the alarm when pings stop.
 * They also stop while an alert reaches nobody, since the monitor is then the only way left to tell a person.
 */
export function heartbeat(service: Confirmer): () => Promise<void> {
  const url = monitorUrl();
  let [dueAt, failures] = [0, 0];
  return async () => {
    if (Date.now() < dueAt || (url && (await isAnyAlertUntold(service)))) return;
    const failure = url && (await ping(url));
    failures = failure ? failures + 1 : 0;
    if (failure) service.log.warn({ cause: failure }, 'Could not ping the outside monitor');
    else dueAt = url ? Date.now() + EVERY_MS : Infinity;
    await transact(service, async (unit) => {
      if (!failure) return resolveAlerts(unit, sql`cause = ${KIND}`);
      if (failures < FAILURES_TO_ALERT) return;
      const summary = `The outside monitor does not take our pings: ${failure}. Check COUNTERSIGN_HEARTBEAT_URL.`;
      await raiseAlerts(unit, [{ cause: KIND, kind: KIND, summary, count: 1 }]);
    });
  };
}

function monitorUrl(): URL | undefined {
  const text = process.env.COUNTERSIGN_HEARTBEAT_URL;
  if (!text) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // With a login in it, fetch would refuse the address and quote it in its error.
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new SetupError('Set COUNTERSIGN_HEARTBEAT_URL to the http or https address to ping, with no login in it.');
}

/** Why the ping failed, if it did. The address is a secret, so it is never part of that. */
async function ping(url: URL): Promise<string | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    await response.body?.cancel();
    return response.ok ? undefined : `HTTP ${response.status}`;
  } catch (error) {
    return hideSecrets(messageOf((error as Error).cause ?? error), echoesOf(url));
  }
}

async function isAnyAlertUntold({ db }: Confirmer): Promise<boolean> {
  const { rows } = await sql`
    select from alerts.alert join alerts.delivery on alert_id = id
    where resolved_at is null and acknowledged_at is null
    group by id having bool_and(told_at is null) and bool_or(state = 'failed') limit 1`.execute(db);
  return rows.length > 0;
}
