import { COVER, sha256Of } from '../../libs/channels/src/testing/wechat-fixture.ts';
import type { Clients } from './clients.ts';
import type { Random } from './random.ts';
import { misbehave, PLATFORMS, RECEIVERS, type Site } from './sites.ts';

/** A fifth of the slots are hostile. Posts that never show are looked up for a day, so that is load enough. */
const SCHEDULES = {
  usual: ['honest', 'slow', 'flaky', 'idempotent', 'blind'],
  hostile: ['honest', 'slow', 'flaky', 'lying', 'failing'],
  probe: ['honest'],
};
export const RUNS_PER_SLOT = 5;
export const CLOCK_TICK_S = 2;
/** WeChat allows 90 look-ups a day, so a long run moves on to fresh accounts. */
const SLOTS_PER_ACCOUNT = 12;

export type Posts = Awaited<ReturnType<typeof setUpPosts>>;

/** The publishing half of the load. `platformSlots` is how often `platformSlot` will be called. */
export async function setUpPosts({ admin }: Clients, random: Random, platformSlots: number) {
  const sites = new Map<string, Site>();
  /** The runs that triggers promised. */
  const promised = new Set<string>();
  let [triggers, platformTriggers] = [0, 0];

  async function addSites(starts: Record<string, () => Promise<Site>>, suffix = ''): Promise<string[]> {
    const added = Object.entries(starts).map(async ([name, start]) => {
      const site = await start();
      const confirm = { poll_s: 2, timeout_s: 8, watch_s: 0, ...site.channel.confirm };
      await admin('PUT', `/v1/channels/${name}${suffix}`, { ...site.channel, confirm });
      sites.set(name + suffix, site);
      return name + suffix;
    });
    return Promise.all(added);
  }

  // A post's title names its slot, so the checker can match posts to runs without knowing how keys are made.
  const saveSchedule = (id: string, channels: string[], more: object = {}) =>
    admin('PUT', `/v1/schedules/${id}`, {
      cron: '0 0 29 2 *',
      timezone: 'UTC',
      title: '{{ schedule }}:{{ slot }}',
      template: '正文',
      channels,
      ...more,
    });

  /** Fires a schedule, now and then twice at once under one key, and gives the codes of its runs. */
  async function trigger(id: string): Promise<string[]> {
    const body = { key: `k${triggers++}` };
    const fire = () => admin('POST', `/v1/schedules/${id}/trigger`, body);
    const answers = await Promise.all(random.chance(0.1) ? [fire(), fire()] : [fire()]);
    for (const code of answers.flatMap(({ task_codes }) => task_codes)) promised.add(code);
    return answers[0].task_codes;
  }

  await addSites(RECEIVERS);
  for (const [id, channels] of Object.entries(SCHEDULES)) await saveSchedule(id, channels);
  await admin('POST', '/v1/images', { data: COVER.toString('base64') });
  for (let set = 0; set * SLOTS_PER_ACCOUNT < platformSlots; set++)
    await saveSchedule(`apps${set}`, await addSites(PLATFORMS, `-${set}`), { article: { cover: sha256Of(COVER) } });
  for (const site of sites.values()) misbehave(site, random.chance);

  return {
    sites,
    promised,
    probe: () => trigger('probe'),
    receiverSlot: () => trigger(random.chance(0.2) ? 'hostile' : 'usual'),
    platformSlot: () => trigger(`apps${Math.floor(platformTriggers++ / SLOTS_PER_ACCOUNT)}`),
    setClock: (enabled: boolean) =>
      saveSchedule('clock', ['honest'], { cron: `*/${CLOCK_TICK_S} * * * * ?`, dialect: 'quartz', enabled }),
  };
}
