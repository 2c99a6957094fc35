import { MINUTE } from '../core/clock.ts';
import { RateWindow } from '../core/limits.ts';
import { createWorld, serve } from '../core/server.ts';
import { captures, cutBytes, unique } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { contentOf, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';

export interface WecomRobotSwitches {
  /** The secret part of the webhook address. */
  key: string;
  state: 'active' | 'removed' | 'disabled';
  perMinute: number;
  /** Unconfirmed: whether a dead key is reported before bad content is. */
  checksKeyFirst: boolean;
  /** Unconfirmed: whether the trusted IP list covers webhooks. False refuses every call. */
  ipAllowed: boolean;
}

export type WecomRobotOptions = SimulatorOptions & Partial<WecomRobotSwitches>;
export type WecomRobotSimulator = Simulator<'send', WecomRobotSwitches>;

const DEFAULTS: WecomRobotSwitches = {
  key: 'simulated-wecom-robot-key',
  state: 'active',
  perMinute: 20,
  checksKeyFirst: true,
  ipAllowed: true,
};

const HOOK_PATH = '/cgi-bin/webhook/send';

export async function startWecomRobotSimulator(options: WecomRobotOptions = {}): Promise<WecomRobotSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const minute = new RateWindow(clock, MINUTE);

  function checkKey({ query }: Call): void {
    if (query.key !== switches.key || switches.state === 'removed') refuse(93000, 'invalid webhook url');
    if (switches.state === 'disabled') refuse(93004, 'robot is disabled');
    if (!switches.ipAllowed) refuse(60020, 'not allow to access from your ip');
  }

  function send(call: Call): Reply {
    if (switches.checksKeyFirst) checkKey(call);
    const { format, content } = contentOf(call.json ?? refuse(40058, 'wrong json format'));
    const text = format === 'text' ? cutBytes(content, 2048) : withinBytes(content, format, 4096);
    checkKey(call);
    if (!minute.admits(switches.perMinute)) refuse(45009, 'api freq out of limit');
    const mentions = unique(captures(text, /<@([^<>\s]+)>/g));
    posts.push({ id: String(posts.length + 1), at: clock.now(), format, recipients: [], mentions, text });
    return ok();
  }

  const simulator = await serve(world, options, {
    sends: ['send'],
    route: ({ method, path }) => (method === 'POST' && path === HOOK_PATH ? 'send' : undefined),
    endpoints: { send },
  });
  return { ...simulator, url: `${simulator.baseUrl}${HOOK_PATH}?key=${switches.key}` };
}
