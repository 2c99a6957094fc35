import { startWebhookSimulator, type WebhookOptions } from '@countersign/simulators';
import type { Clients } from './clients.ts';
import type { Random } from './random.ts';

const SITES: Record<string, WebhookOptions & { config?: object; confirm?: object; flaky?: boolean }> = {
  honest: {},
  slow: { mode: 'pending', pendingMs: 1500 },
  lying: { mode: 'drop' },
  failing: { mode: 'fail' },
  flaky: { flaky: true },
  idempotent: { flaky: true, dedupe: true, config: { idempotent: true } },
  blind: { flaky: true, config: { status_url: undefined }, confirm: { accept: 'acknowledged' } },
};
/** Of ten runs, one meets a site that never publishes; those are looked up for a day, which is load enough. */
const SCHEDULES = {
  usual: ['honest', 'slow', 'flaky', 'idempotent', 'blind'],
  hostile: ['honest', 'slow', 'flaky', 'lying', 'failing'],
};
export const RUNS_PER_SLOT = 5;

export type Workload = Awaited<ReturnType<typeof setUpWorkload>>;

export async function setUpWorkload(clients: Clients, adminToken: string, random: Random) {
  const admin = (method: string, path: string, body?: unknown) => clients.http(adminToken, method, path, body);
  for (const id of ['worker', 'lead']) await admin('POST', '/v1/actors', { id, kind: 'human' });
  const { token } = await admin('POST', '/v1/actors', {
    id: 'upstream',
    kind: 'system',
    speaks_for: ['worker', 'lead'],
  });

  let isSetUp = false;
  const sites = new Map<string, Awaited<ReturnType<typeof startWebhookSimulator>>>();
  for (const [id, { config, confirm, flaky, ...switches }] of Object.entries(SITES)) {
    const site = await startWebhookSimulator({ ...switches, recordRequests: false });
    sites.set(id, site);
    await admin('PUT', `/v1/channels/${id}`, {
      kind: 'webhook',
      config: { url: site.url, status_url: site.statusUrl, ...config },
      confirm: { poll_s: 2, timeout_s: 8, ...confirm },
    });
    const sometimes = { times: Infinity, when: () => Boolean(flaky) && isSetUp && random.chance(0.05) };
    for (const ending of ['cut', { status: 500 }] as const) {
      site.faults.afterEffect('post', ending, sometimes);
      site.faults.answer('post', ending, sometimes);
      site.faults.answer('status', ending, sometimes);
    }
    site.faults.answer('post', { status: 429 }, sometimes);
    site.faults.delay('post', 3000, sometimes);
  }
  // A post's title names its slot, so the checker can match posts to runs without knowing how keys are made.
  const schedule = (id: string, channels: string[], more: object = {}) =>
    admin('PUT', `/v1/schedules/${id}`, {
      cron: '0 0 29 2 *',
      timezone: 'UTC',
      title: '{{ schedule }}:{{ slot }}',
      template: '正文',
      channels,
      ...more,
    });
  for (const [id, channels] of Object.entries(SCHEDULES)) await schedule(id, channels);
  await schedule('probe', ['honest']);
  isSetUp = true;
  const clock = (enabled: boolean) =>
    schedule('clock', ['honest'], { cron: '*/2 * * * * ?', dialect: 'quartz', enabled });

  /** The commands of each ticket that were sent, and the runs that triggers promised. */
  const stories = new Map<string, any[]>();
  const promisedRuns = new Set<string>();
  let triggers = 0;

  /** Takes tickets through their stories a step at a time, with some commands sent twice or by both ways at once. */
  async function tickets(count: number, only?: 'nats') {
    const batch = Array.from({ length: count }, () => {
      const story = storyOf(`C-${stories.size}`, random.chance(0.2));
      stories.set(story[0].task_code, story);
      return story;
    });
    for (let step = 0; batch.some((story) => story[step]); step++) {
      const commands = batch.flatMap((story) =>
        story[step] ? Array(random.chance(0.1) ? 2 : 1).fill(story[step]) : [],
      );
      const ways = [() => clients.overNats(commands), () => clients.overHttp(token, commands)];
      await Promise.all((only ? [ways[0]!] : random.chance(0.1) ? ways : [random.pick(ways)]).map((send) => send()));
    }
  }

  async function slot(id = random.chance(0.2) ? 'hostile' : 'usual'): Promise<string[]> {
    const fire = (key: string) => admin('POST', `/v1/schedules/${id}/trigger`, { key });
    const key = `k${triggers++}`;
    const answers = await Promise.all((random.chance(0.1) ? [key, key] : [key]).map(fire));
    for (const code of answers.flatMap(({ task_codes }) => task_codes)) promisedRuns.add(code);
    return answers[0].task_codes;
  }

  return { admin, sites, stories, promisedRuns, tickets, slot, clock };
}

/** `amend` is open in many states, so only its key keeps a repeat from applying twice. The early accept must stay refused. */
function storyOf(task_code: string, eventful: boolean): any[] {
  const receipt = (receipt_id: string, action: string, actor: string | undefined, more = {}) => ({
    type: 'receipt',
    task_code,
    receipt_id,
    action,
    actor,
    ...more,
  });
  const round = (n: number) => [
    receipt(`start${n}`, 'start', 'worker'),
    receipt(`submit${n}`, 'submit', 'worker', { evidence_ref: `e${n}` }),
  ];
  return [
    { type: 'dispatch', task_code, title: '混沌', executor: 'worker', acceptor: 'lead' },
    ...(eventful
      ? [
          receipt('early', 'accept', 'lead'),
          receipt('amend', 'amend', undefined, { title: '改', reason: 'r' }),
          ...round(0),
          receipt('return', 'return', 'lead', { reason: 'r' }),
        ]
      : []),
    ...round(1),
    receipt('accept', 'accept', 'lead'),
  ];
}
