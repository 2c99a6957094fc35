import {
  startDingtalkRobotSimulator,
  startFeishuAppSimulator,
  startFeishuRobotSimulator,
  startSlackSimulator,
  startWecomAppSimulator,
  startWecomRobotSimulator,
  type FeishuAppSimulator,
  type SlackSimulator,
  type WecomAppSimulator,
} from '@countersign/simulators';
import type { Fixture, Platform } from './fixture.ts';

const SIGNING_SECRET = 'SEC-signing-secret';
const WRONG = 'not-the-real-secret';

export function wecomAppConfig({ baseUrl, switches }: WecomAppSimulator): object {
  const { corpId, secret, agentId } = switches;
  return { corp_id: corpId, secret, agent_id: agentId, to_user: 'alice', base_url: baseUrl };
}

export function feishuAppConfig({ baseUrl, switches }: FeishuAppSimulator): object {
  return { app_id: switches.appId, app_secret: switches.appSecret, chat_id: 'oc_team', base_url: baseUrl };
}

export function slackBotConfig({ baseUrl, switches }: SlackSimulator): object {
  return { token: switches.token, channel: 'C1', base_url: baseUrl };
}

function robot(simulator: Platform['simulator'], url: string, key: string, signed?: { secret: string }): Platform {
  const wrongConfig = { url: url.replace(key, WRONG), ...signed };
  return { simulator, config: { url, ...signed }, wrongConfig, secrets: [key, WRONG, SIGNING_SECRET] };
}

function app(simulator: Platform['simulator'], config: object, field: string, secret: string): Platform {
  return { simulator, config, wrongConfig: { ...config, [field]: WRONG }, secrets: [secret, WRONG] };
}

const ACKNOWLEDGED = { proof: 'acknowledged', findsLostPost: false } as const;
const READ_BACK = { proof: 'read_back', findsLostPost: true } as const;

export const CHAT_FIXTURES: readonly Fixture[] = [
  {
    name: 'WeCom robot',
    kind: 'wecom_robot',
    ...ACKNOWLEDGED,
    async start() {
      const simulator = await startWecomRobotSimulator();
      return robot(simulator, simulator.url, simulator.switches.key);
    },
  },
  {
    name: 'WeCom app',
    kind: 'wecom_app',
    ...ACKNOWLEDGED,
    async start() {
      const simulator = await startWecomAppSimulator();
      return app(simulator, wecomAppConfig(simulator), 'secret', simulator.switches.secret);
    },
  },
  {
    name: 'Feishu robot',
    kind: 'feishu_robot',
    ...ACKNOWLEDGED,
    async start() {
      const simulator = await startFeishuRobotSimulator({ secret: SIGNING_SECRET, textNodesAreInert: false });
      return robot(simulator, simulator.url, simulator.switches.hookId, { secret: SIGNING_SECRET });
    },
  },
  {
    name: 'Feishu app',
    kind: 'feishu_app',
    ...READ_BACK,
    async start() {
      const simulator = await startFeishuAppSimulator({ textNodesAreInert: false, linksBareUrls: true });
      return app(simulator, feishuAppConfig(simulator), 'app_secret', simulator.switches.appSecret);
    },
  },
  {
    name: 'DingTalk robot',
    kind: 'dingtalk_robot',
    ...ACKNOWLEDGED,
    async start() {
      const simulator = await startDingtalkRobotSimulator({ secret: SIGNING_SECRET, errcodeAsString: true });
      return robot(simulator, simulator.url, simulator.switches.accessToken, { secret: SIGNING_SECRET });
    },
  },
  {
    name: 'Slack webhook',
    kind: 'slack',
    ...ACKNOWLEDGED,
    async start() {
      const simulator = await startSlackSimulator();
      return robot(simulator, simulator.webhookUrl, simulator.switches.hookSecret);
    },
  },
  {
    name: 'Slack bot',
    kind: 'slack',
    ...READ_BACK,
    async start() {
      const simulator = await startSlackSimulator();
      return app(simulator, slackBotConfig(simulator), 'token', simulator.switches.token);
    },
  },
];
