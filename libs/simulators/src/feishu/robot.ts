import { createHmac } from 'node:crypto';
import { HOUR, MINUTE, SECOND } from '../core/clock.ts';
import { type Fields, fields, str } from '../core/json.ts';
import { RateWindow } from '../core/limits.ts';
import { createWorld, serve } from '../core/server.ts';
import { lacksKeyword } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { allText, show } from './content.ts';
import { refuse } from './errors.ts';

export interface FeishuRobotSwitches {
  /** The secret part of the webhook address. */
  hookId: string;
  state: 'active' | 'removed';
  /** With a secret, every message needs a signature. */
  secret: string | undefined;
  /** If there are any, every message needs one. */
  keywords: string[];
  ipAllowed: boolean;
  perSecond: number;
  perMinute: number;
  /** The official pages say both 20 KB and 30 KB. */
  bodyBytesMax: number;
  /** Unconfirmed: the HTTP status of the IP, keyword and size errors. */
  guardStatus: 200 | 400;
  /** Unconfirmed: whether a dead hook or bad signature is reported before a missing `msg_type` is. */
  checksHookFirst: boolean;
  /** Unconfirmed: whether `<at>` inside a post's `text` node stays text. */
  textNodesAreInert: boolean;
}

export type FeishuRobotOptions = SimulatorOptions & Partial<FeishuRobotSwitches>;
export type FeishuRobotSimulator = Simulator<'send', FeishuRobotSwitches>;

const DEFAULTS: FeishuRobotSwitches = {
  hookId: 'simulated-feishu-hook-id',
  state: 'active',
  secret: undefined,
  keywords: [],
  ipAllowed: true,
  perSecond: 5,
  perMinute: 100,
  bodyBytesMax: 20_000,
  guardStatus: 200,
  checksHookFirst: true,
  textNodesAreInert: true,
};

const HOOK_PATH = '/open-apis/bot/v2/hook/';

export function feishuRobotSignature(timestamp: string, secret: string): string {
  return createHmac('sha256', `${timestamp}\n${secret}`).digest('base64');
}

function contentOf(body: Fields): Fields {
  if (body.msg_type === 'interactive') return fields(body.card);
  return body.msg_type === 'post' ? fields(fields(body.content).post) : fields(body.content);
}

export async function startFeishuRobotSimulator(options: FeishuRobotOptions = {}): Promise<FeishuRobotSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const second = new RateWindow(clock, SECOND);
  const minute = new RateWindow(clock, MINUTE);

  function checkSender({ path, json }: Call): void {
    if (path !== HOOK_PATH + switches.hookId || switches.state === 'removed') {
      refuse(19001, 'param invalid: incoming webhook access token invalid', 200);
    }
    if (!switches.ipAllowed) refuse(19022, 'Ip Not Allowed', switches.guardStatus);
    if (switches.secret === undefined) return;
    const timestamp = str(json?.timestamp);
    if (
      json?.sign !== feishuRobotSignature(timestamp, switches.secret) ||
      !clock.isRecent(Number(timestamp) * SECOND, HOUR)
    ) {
      refuse(19021, 'sign match fail or timestamp is not within one hour from current time', 200);
    }
  }

  function send(call: Call): Reply {
    const body = call.json ?? refuse(9499, 'Bad Request');
    if (switches.checksHookFirst) checkSender(call);
    const format = str(body.msg_type) || refuse(19002, 'params error, msg_type need', 200);
    checkSender(call);
    if (call.bytes.length > switches.bodyBytesMax)
      refuse(19036, 'The message exceeds the size limit', switches.guardStatus);
    const shown =
      show(format, contentOf(body), switches.textNodesAreInert) ??
      refuse(19002, 'params error, unknown content value', 200);
    if (lacksKeyword(allText(shown), switches.keywords)) refuse(19024, 'Key Words Not Found', switches.guardStatus);
    if (!second.admits(switches.perSecond) || !minute.admits(switches.perMinute)) refuse(9499, 'too many request');
    posts.push({ id: String(posts.length + 1), at: clock.now(), format, recipients: [], ...shown });
    return { body: { code: 0, msg: 'success', data: {}, StatusCode: 0, StatusMessage: 'success' } };
  }

  const simulator = await serve(world, options, {
    sends: ['send'],
    route: ({ method, path }) => (method === 'POST' && path.startsWith(HOOK_PATH) ? 'send' : undefined),
    endpoints: { send },
  });
  return { ...simulator, url: simulator.baseUrl + HOOK_PATH + switches.hookId };
}
