import { startWebhookSimulator, type WebhookOptions } from '@countersign/simulators';
import type { Api } from './http.ts';
import { until } from './until.ts';

/** A cron that is not due while a test runs, for schedules that are only triggered. */
export const NEVER = { cron: '0 0 29 2 *', timezone: 'UTC' };

/** A simulated receiver, saved as the channel `id`. */
export async function webhookChannel(
  api: Api,
  id: string,
  options: WebhookOptions & { config?: object; confirm?: object } = {},
) {
  const { config, confirm, ...switches } = options;
  const site = await startWebhookSimulator(switches);
  const settings = {
    kind: 'webhook',
    config: { url: site.url, status_url: site.statusUrl, ...config },
    confirm: { poll_s: 0.2, timeout_s: 60, ...confirm },
  };
  await api.ok('PUT', `/v1/channels/${id}`, settings);
  return { ...site, settings, sends: () => site.requests.filter(({ endpoint }) => endpoint === 'post') };
}

export function saveSchedule(api: Api, id: string, settings: object = {}) {
  const timing = 'at' in settings ? { timezone: 'UTC' } : NEVER;
  return api.ok('PUT', `/v1/schedules/${id}`, {
    ...timing,
    title: `Title ${id}`,
    template: 'Text {{ slot }}',
    channels: [id],
    ...settings,
  });
}

/** Fires the schedule, and gives the code of its first run. */
export async function trigger(api: Api, id: string, key: string = crypto.randomUUID()): Promise<string> {
  return (await api.ok('POST', `/v1/schedules/${id}/trigger`, { key })).task_codes[0];
}

export async function runsOf(api: Api, schedule: string): Promise<any[]> {
  return (await api.get(`/v1/runs?limit=1000&schedule=${schedule}`)).items;
}

/** Waits until the run has one of these statuses; by default, until it has ended. */
export function runReaches(api: Api, code: string, statuses = ['SUCCESS', 'FAILED', 'SKIPPED']) {
  return until(async () =>
    (await runsOf(api, code.split(':')[1]!)).find((run) => run.task_code === code && statuses.includes(run.status)),
  );
}
