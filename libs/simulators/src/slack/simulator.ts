import { MINUTE, SECOND } from '../core/clock.ts';
import { type Fields, str } from '../core/json.ts';
import { RateWindow } from '../core/limits.ts';
import { createWorld, type Handler, Refusal, serve } from '../core/server.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { rewriteForStorage, showText, splitText } from './content.ts';

export interface SlackSwitches {
  token: string;
  /** The secret end of the incoming webhook's address. */
  hookSecret: string;
  /** The webhook posts to the first. */
  channels: string[];
  scopes: string[];
  /** Private channels need the `groups:` scopes in place of the `channels:` ones. */
  isPrivate: boolean;
  state: 'active' | 'revoked' | 'not_in_channel' | 'archived' | 'restricted';
  /** For each channel, webhooks included. */
  perSecond: number;
  /** Messages over the rate that pass anyway. Slack lets short bursts through but promises none. */
  burstPerMinute: number;
  /** `drop` answers ok and shows nothing, which Slack allows itself in a burst. */
  overRate: 'refuse' | 'drop';
  /** Unconfirmed: the spelling. */
  rateLimitError: 'ratelimited' | 'rate_limited';
  /** Some distributed apps get 1 a minute, of 15 items. */
  historyPerMinute: number;
  historyItemsMax: number;
  /** Unconfirmed: whether stored text has bare URLs wrapped in `<>` and emoji as `:names:`. */
  rewritesStoredText: boolean;
}

export type SlackEndpoint = 'webhook' | 'chat.postMessage' | 'auth.test' | `conversations.${'info' | 'history'}`;
export type SlackOptions = SimulatorOptions & Partial<SlackSwitches>;

/** The Web API is below `${baseUrl}/api/`. */
export interface SlackSimulator extends Simulator<SlackEndpoint, SlackSwitches> {
  webhookUrl: string;
}

interface Message extends Fields {
  ts: string;
}

const DEFAULTS: SlackSwitches = {
  token: 'xoxb-simulated',
  hookSecret: 'simulated-slack-hook',
  channels: ['C1'],
  scopes: ['chat:write', 'channels:read', 'channels:history'],
  isPrivate: false,
  state: 'active',
  perSecond: 1,
  burstPerMinute: 0,
  overRate: 'refuse',
  rateLimitError: 'ratelimited',
  historyPerMinute: 50,
  historyItemsMax: 999,
  rewritesStoredText: true,
};

const HOOK_PATH = '/services/T1/B1/';
const POST_ERRORS: Record<string, string> = {
  not_in_channel: 'not_in_channel',
  archived: 'is_archived',
  restricted: 'restricted_action',
};
const HOOK_ERRORS: Record<string, Reply> = {
  revoked: { status: 404, body: 'no_service' },
  archived: { status: 410, body: 'channel_is_archived' },
  restricted: { status: 403, body: 'action_prohibited' },
};

function refuse(error: string, extra: Fields = {}): never {
  throw new Refusal({ body: { ok: false, error, ...extra } });
}

function refuseRate(waitMs: number, body: unknown): never {
  throw new Refusal({ status: 429, headers: { 'retry-after': String(Math.ceil(waitMs / SECOND)) }, body });
}

const isOn = (value: unknown): boolean => value === true || value === 'true' || str(value) === '1';

/** Only the methods that write take JSON; all take a query. */
function argumentsOf({ endpoint, query, json }: Call): Fields {
  return endpoint.startsWith('conversations.') ? query : { ...query, ...json };
}

export async function startSlackSimulator(options: SlackOptions = {}): Promise<SlackSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const second = new RateWindow(clock, SECOND);
  const bursts = new RateWindow(clock, MINUTE);
  const historyMinute = new RateWindow(clock, MINUTE);
  const stored: { channel: string; message: Message }[] = [];
  let lastMicros = 0;

  function nextTs(): string {
    lastMicros = Math.max(lastMicros + 1, clock.now() * 1000);
    return String(lastMicros).replace(/\d{6}$/, '.$&');
  }

  /** However many messages the text becomes, the sender hears of one. */
  function post(channel: string, sent: Fields, rateLimitBody: unknown): Message | undefined {
    const earlyMs = second.take(switches.perSecond, channel);
    const waitMs = earlyMs > 0 && bursts.admits(switches.burstPerMinute, channel) ? 0 : earlyMs;
    if (waitMs > 0 && switches.overRate === 'refuse') refuseRate(waitMs, rateLimitBody);
    const messages = splitText(str(sent.text)).map((text) => {
      const message = {
        type: 'message',
        bot_id: 'B1',
        user: 'UBOT',
        ts: nextTs(),
        text: switches.rewritesStoredText ? rewriteForStorage(text) : text,
        metadata: sent.metadata ?? undefined,
      };
      if (waitMs > 0) return message;
      stored.push({ channel, message });
      posts.push({ id: message.ts, at: clock.now(), format: 'text', recipients: [channel], ...showText(text) });
      return message;
    });
    return messages.at(-1);
  }

  function webhook({ path, json }: Call): Reply {
    if (path !== HOOK_PATH + switches.hookSecret) return { status: 403, body: 'invalid_token' };
    const [dead, channel] = [HOOK_ERRORS[switches.state], switches.channels[0]];
    if (dead || !channel) return dead ?? { status: 404, body: 'channel_not_found' };
    if (!json?.text) return { status: 400, body: json ? 'no_text' : 'invalid_payload' };
    post(channel, json, 'rate_limited');
    return { body: 'ok' };
  }

  function method(publicScope: string | undefined, handle: (args: Fields) => Fields): Handler {
    return (call) => {
      const args = argumentsOf(call);
      const token = str(call.headers.authorization).replace(/^Bearer /, '') || refuse('not_authed');
      if (token !== switches.token) refuse('invalid_auth');
      if (switches.state === 'revoked') refuse('token_revoked');
      const scope = switches.isPrivate ? publicScope?.replace('channels:', 'groups:') : publicScope;
      const provided = switches.scopes.join(',');
      if (scope && !switches.scopes.includes(scope)) refuse('missing_scope', { needed: scope, provided });
      if (scope && !switches.channels.includes(str(args.channel))) refuse('channel_not_found');
      return { headers: { 'x-oauth-scopes': provided }, body: { ok: true, ...handle(args) } };
    };
  }

  function history(args: Fields): Fields {
    if (switches.state === 'not_in_channel') refuse('not_in_channel');
    const waitMs = historyMinute.take(switches.historyPerMinute);
    if (waitMs > 0) refuseRate(waitMs, { ok: false, error: switches.rateLimitError });
    const [oldest, latest] = [Number(args.oldest || 0), Number(args.latest || Infinity)];
    const isInRange = (ts: number): boolean =>
      isOn(args.inclusive) ? ts >= oldest && ts <= latest : ts > oldest && ts < latest;
    const found = stored
      .filter(({ channel, message }) => channel === args.channel && isInRange(Number(message.ts)))
      .map(({ message }) => (isOn(args.include_all_metadata) ? message : { ...message, metadata: undefined }))
      .toReversed();
    const from = found.findIndex((message) => message.ts === args.cursor) + 1;
    const messages = found.slice(from, from + Math.min(Number(args.limit || 100), switches.historyItemsMax));
    const hasMore = from + messages.length < found.length;
    return { messages, has_more: hasMore, response_metadata: { next_cursor: hasMore ? messages.at(-1)?.ts : '' } };
  }

  const simulator = await serve<SlackEndpoint, SlackSwitches>(world, options, {
    sends: ['webhook', 'chat.postMessage'],
    route: ({ path }) => (path.startsWith('/services/') ? 'webhook' : /^\/api\/(\w+\.\w+)$/.exec(path)?.[1]),
    endpoints: {
      webhook,
      'chat.postMessage': method('chat:write', (args) => {
        const error = POST_ERRORS[switches.state] ?? (args.text ? undefined : 'no_text');
        if (error) refuse(error);
        const message = post(str(args.channel), args, { ok: false, error: switches.rateLimitError });
        return { channel: args.channel, ts: message?.ts, message };
      }),
      'auth.test': method(undefined, () => ({
        url: 'https://team.slack.example/',
        team_id: 'T1',
        user_id: 'UBOT',
        bot_id: 'B1',
      })),
      'conversations.info': method('channels:read', ({ channel }) => ({
        channel: {
          id: channel,
          is_member: switches.state !== 'not_in_channel',
          is_archived: switches.state === 'archived',
        },
      })),
      'conversations.history': method('channels:history', history),
    },
  });
  return { ...simulator, webhookUrl: simulator.baseUrl + HOOK_PATH + switches.hookSecret };
}
