import { Client } from '@countersign/client';
import { ALERT_KINDS, getSending, listAlertRoutes, listAlerts, type AlertRoute } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';
import type { Login } from '../frame/login.ts';
import { attempt, fault, ok, warning, type Finding } from './finding.ts';

const ALERTS_SHOWN = 10;

/** What the running system says of itself. */
export async function checkRunning(login: Login): Promise<Finding[]> {
  const gateway = await checkGateway(login.url);
  if (gateway.status !== 'ok') return [gateway];
  const client = new Client({ ...login, retryMs: 0 });
  const findings = await Promise.all([
    attempt('Sending', async () => {
      const { paused } = await client.call(getSending, {});
      if (!paused) return [ok('Sending', 'on')];
      const why = `Paused by ${paused.by}${paused.reason ? `: ${paused.reason}` : ''}.`;
      return [warning('Sending', `${why} \`countersign sending resume\` ends the pause.`)];
    }),
    attempt('Alert routes', async () => {
      const { items } = await client.call(listAlertRoutes, { query: { limit: 1000 } });
      return [checkRoutes(items)];
    }),
    attempt('Alerts', async () => {
      const { items } = await client.call(listAlerts, { query: { state: 'firing', limit: ALERTS_SHOWN } });
      if (items.length === 0) return [ok('Alerts', 'none is firing')];
      return items.map(({ kind, summary }) =>
        warning('Alerts', `${summary} See ${kind} in docs/reference/runbook.md.`),
      );
    }),
  ]);
  return [gateway, ...findings.flat()];
}

function checkRoutes(routes: readonly AlertRoute[]): Finding {
  const check = 'Alert routes';
  if (routes.length === 0)
    return warning(check, 'None is set, so nobody is told of a lost post. See docs/reference/monitoring.md.');
  const broad = routes.filter(({ match }) => !match.channels && !match.schedules);
  const untold = ALERT_KINDS.filter((kind) => !broad.some(({ match }) => match.kinds?.includes(kind) ?? true));
  if (untold.length === 0) return ok(check, routes.map(({ id }) => id).join(', '));
  const which = broad.length > 0 ? untold.join(', ') : 'service_silent and other alerts';
  return warning(check, `Each has a match, so ${which} may reach nobody. Add a route without one.`);
}

async function checkGateway(url: string): Promise<Finding> {
  try {
    const response = await fetch(`${url.replace(/\/+$/, '')}/readyz`, { signal: AbortSignal.timeout(10_000) });
    const { detail } = (await response.json()) as { detail?: string };
    return response.ok ? ok('Gateway', `ready at ${url}`) : fault('Gateway', detail ?? `HTTP ${response.status}`);
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    return fault(
      'Gateway',
      `${url} does not answer as Countersign (${cause}). Check the address, and the gateway's log.`,
    );
  }
}
