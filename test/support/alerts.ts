import { startWecomRobotSimulator } from '@countersign/simulators';
import type { Api } from './http.ts';
import { until } from './until.ts';

/** A simulated WeCom robot, saved as the channel `id`. */
export async function robotChannel(api: Api, id: string) {
  const robot = await startWecomRobotSimulator();
  await api.ok('PUT', `/v1/channels/${id}`, { kind: 'wecom_robot', config: { url: robot.url } });
  return robot;
}

/** The same, with an alert route of that name to it. */
export async function alertRoute(api: Api, id: string, settings: object = {}) {
  const robot = await robotChannel(api, id);
  await api.ok('PUT', `/v1/alert-routes/${id}`, { channel: id, ...settings });
  return robot;
}

/** Waits for an alert in this state that has these fields. */
export function alertIn(api: Api, state: string, fields: object, also: (alert: any) => unknown = () => true) {
  const has = (alert: any) => Object.entries(fields).every(([field, value]) => alert[field] === value);
  return until(async () => {
    const { items } = await api.get(`/v1/alerts?state=${state}&limit=1000`);
    const found = items.filter(has).find(also);
    if (!found)
      throw new Error(`No ${state} alert has ${JSON.stringify(fields)}: ${JSON.stringify(items.slice(0, 5))}`);
    return found;
  });
}
