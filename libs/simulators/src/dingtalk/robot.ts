import { createHmac } from 'node:crypto';
import { HOUR, MINUTE } from '../core/clock.ts';
import { type Fields, fields, list, str } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import { createWorld, Refusal, serve } from '../core/server.ts';
import { lacksKeyword, lines } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';

export interface DingtalkRobotSwitches {
  /** The secret part of the webhook address. */
  accessToken: string;
  state: 'active' | 'removed' | 'disabled' | 'group_dissolved';
  /** With a secret, every call needs a signature. */
  secret: string | undefined;
  /** If there are any, every message needs one. */
  keywords: string[];
  ipAllowed: boolean;
  /** One more than this blocks the robot for ten minutes. */
  perMinute: number;
  /** Both are seen. */
  rateLimitCode: 410100 | 130101;
  /** Both are seen. */
  unknownTokenCode: 400101 | 300005;
  /** The official example prints `"errcode":"0"`. */
  errcodeAsString: boolean;
  /** Unconfirmed: how long a `msgUuid` is remembered. 0 turns dedupe off. */
  dedupeWindowMs: number;
  /** Unconfirmed: the `errcode` that answers a repeated `msgUuid`. */
  repeatCode: number;
  /** Unconfirmed: whether a dead token or bad signature is reported before an unsupported type is. */
  checksTokenFirst: boolean;
  /** Unconfirmed: whether markdown pings only the people whose `@id` is also in its text. */
  markdownNeedsAtInText: boolean;
}

export type DingtalkRobotOptions = SimulatorOptions & Partial<DingtalkRobotSwitches>;
export type DingtalkRobotSimulator = Simulator<'send', DingtalkRobotSwitches>;

const DEFAULTS: DingtalkRobotSwitches = {
  accessToken: 'simulated-dingtalk-access-token',
  state: 'active',
  secret: undefined,
  keywords: [],
  ipAllowed: true,
  perMinute: 20,
  rateLimitCode: 410100,
  unknownTokenCode: 400101,
  errcodeAsString: false,
  dedupeWindowMs: 10 * MINUTE,
  repeatCode: 0,
  checksTokenFirst: true,
  markdownNeedsAtInText: true,
};

const REQUIRED_FIELDS = new Map([
  ['text', ['content']],
  ['markdown', ['title', 'text']],
  ['link', ['title', 'text', 'messageUrl']],
  ['actionCard', ['title', 'text']],
]);

export function dingtalkSignature(timestamp: string, secret: string): string {
  return createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64');
}

export async function startDingtalkRobotSimulator(options: DingtalkRobotOptions = {}): Promise<DingtalkRobotSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const minute = new RateWindow(clock, MINUTE);
  const uuids = new Memory<true>(clock);
  let blockedUntil = 0;

  function answer(code: number, errmsg: string): Reply {
    return { body: { errcode: switches.errcodeAsString ? String(code) : code, errmsg } };
  }

  function refuse(code: number, errmsg: string): never {
    throw new Refusal(answer(code, errmsg));
  }

  function checkSender({ query }: Call): void {
    if (query.access_token !== switches.accessToken) refuse(switches.unknownTokenCode, 'token is not exist');
    if (switches.state === 'removed') refuse(400106, 'robot does not exist');
    if (switches.state === 'disabled') refuse(400102, 'robot is disabled');
    if (switches.state === 'group_dissolved') refuse(400013, 'group has been dissolved');
    if (!switches.ipAllowed) refuse(310000, 'ip 203.0.113.7 not in whitelist');
    if (switches.secret === undefined) return;
    if (!clock.isRecent(Number(query.timestamp), HOUR)) refuse(310000, 'invalid timestamp');
    if (query.sign !== dingtalkSignature(str(query.timestamp), switches.secret)) refuse(310000, 'sign not match');
  }

  function checkRate(): void {
    if (clock.now() >= blockedUntil && !minute.admits(switches.perMinute)) blockedUntil = clock.now() + 10 * MINUTE;
    if (clock.now() < blockedUntil) refuse(switches.rateLimitCode, 'send too fast, exceed 20 times per minute');
  }

  function mentionsOf(at: Fields, format: string, text: string): string[] {
    const needsAt = format !== 'text' && switches.markdownNeedsAtInText;
    const people = [...list(at.atUserIds), ...list(at.atMobiles)]
      .map(str)
      .filter((id) => !needsAt || text.includes(`@${id}`));
    return at.isAtAll === true ? ['all', ...people] : people;
  }

  function send(call: Call): Reply {
    if (switches.checksTokenFirst) checkSender(call);
    if (!str(call.headers['content-type']).startsWith('application/json')) refuse(43004, 'invalid Content-Type');
    const body = call.json ?? refuse(40035, 'missing parameter json');
    const format = str(body.msgtype);
    const required = REQUIRED_FIELDS.get(format) ?? refuse(400105, 'unsupported message type');
    checkSender(call);
    if (call.bytes.length > 20_000) refuse(460101, 'message too long, exceed 20000 bytes');
    const message = fields(body[format]);
    for (const name of required) if (!str(message[name])) refuse(40035, `missing parameter ${name}`);
    const [title, text, key] = [str(message.title), str(message.content ?? message.text), str(body.msgUuid)];
    if (lacksKeyword(lines(title, text), switches.keywords)) refuse(310000, 'keywords not in content');
    checkRate();
    if (uuids.get(key)) return answer(switches.repeatCode, switches.repeatCode === 0 ? 'ok' : 'repeated msgUuid');
    if (key) uuids.set(key, true, switches.dedupeWindowMs);
    const mentions = mentionsOf(fields(body.at), format, text);
    posts.push({
      id: String(posts.length + 1),
      at: clock.now(),
      format,
      text,
      recipients: [],
      mentions,
      ...(title && { title }),
      ...(key && { key }),
    });
    return answer(0, 'ok');
  }

  const simulator = await serve(world, options, {
    sends: ['send'],
    route: ({ method, path }) => (method === 'POST' && path === '/robot/send' ? 'send' : undefined),
    endpoints: { send },
  });
  return { ...simulator, url: `${simulator.baseUrl}/robot/send?access_token=${switches.accessToken}` };
}
