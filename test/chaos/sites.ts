import {
  startFeishuAppSimulator,
  startWebhookSimulator,
  startWechatSimulator,
  startWecomRobotSimulator,
  type Simulator,
  type WebhookOptions,
  type WechatOptions,
} from '@countersign/simulators';
import { feishuAppConfig } from '../../libs/channels/src/testing/chat-fixtures.ts';
import { wechatConfig } from '../../libs/channels/src/testing/wechat-fixture.ts';

/** A simulated platform, and the channel that posts to it. */
export interface Site {
  readonly simulator: Pick<Simulator<any>, 'posts' | 'faults'>;
  readonly channel: { kind: string; config: object; confirm?: object };
  /** How often each kind of fault hits a call, once the channel is saved. */
  readonly flakiness?: number;
  /** A reply under HTTP 200 that some sends get, although nothing was posted. */
  readonly lie?: unknown;
}

const QUIET = { recordRequests: false };

async function webhook(switches: WebhookOptions, flakiness?: number, config = {}, confirm = {}): Promise<Site> {
  const simulator = await startWebhookSimulator({ ...QUIET, ...switches });
  const addresses = { url: simulator.url, status_url: simulator.statusUrl };
  return { simulator, flakiness, channel: { kind: 'webhook', config: { ...addresses, ...config }, confirm } };
}

async function wechat(switches: WechatOptions, flakiness?: number): Promise<Site> {
  const simulator = await startWechatSimulator({ ...QUIET, ...switches });
  return { simulator, flakiness, channel: { kind: 'wechat_mp', config: wechatConfig(simulator) } };
}

async function feishuApp(flakiness: number, lie?: unknown): Promise<Site> {
  const simulator = await startFeishuAppSimulator({ ...QUIET, listDelayMs: 1500 });
  return { simulator, flakiness, lie, channel: { kind: 'feishu_app', config: feishuAppConfig(simulator) } };
}

async function wecomRobot(flakiness: number, lie: unknown): Promise<Site> {
  const simulator = await startWecomRobotSimulator(QUIET);
  return { simulator, flakiness, lie, channel: { kind: 'wecom_robot', config: { url: simulator.url } } };
}

/** These have no rate limit, and take most of the load. */
export const RECEIVERS = {
  honest: () => webhook({}),
  slow: () => webhook({ mode: 'pending', pendingMs: 1500 }),
  lying: () => webhook({ mode: 'drop' }),
  failing: () => webhook({ mode: 'fail' }),
  flaky: () => webhook({}, 0.05),
  idempotent: () => webhook({ dedupe: true }, 0.05, { idempotent: true }),
  blind: () => webhook({}, 0.05, { status_url: undefined }, { accept: 'acknowledged' }),
};

/** These get few posts, so more of them meet a fault. */
export const PLATFORMS = {
  wechat: () => wechat({ jobMs: 1500 }, 0.1),
  // It answers errcode 0, and its review then refuses the article.
  'wechat-lying': () => wechat({ publishOutcome: 4 }),
  feishu: () => feishuApp(0.1),
  'feishu-lying': () => feishuApp(0, { code: 0, msg: 'success', data: { message_id: 'om_never_stored' } }),
  robot: () => wecomRobot(0.1, '<html>Sign in</html>'),
};

export function misbehave({ simulator: { faults }, flakiness = 0, lie }: Site, chance: (odds: number) => boolean) {
  const at = (odds: number) => ({ times: Infinity, when: () => chance(odds) });
  if (lie) faults.answer('send', { body: lie }, at(0.5));
  faults.answer('send', { status: 429 }, at(flakiness));
  faults.delay('send', 3000, at(flakiness));
  for (const ending of ['cut', { status: 500 }] as const) {
    faults.afterEffect('send', ending, at(flakiness));
    // Look-ups, uploads and checks too.
    faults.answer('*', ending, at(flakiness / 2));
  }
}
