import { createWorld, type Handler, serve } from '../core/server.ts';
import { unique } from '../core/text.ts';
import type { Tokens } from '../core/tokens.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { Access } from './access.ts';
import { APP_DEFAULTS, type FeishuAppSwitches, SCOPES } from './app-switches.ts';
import { FeishuChat } from './chat.ts';
import { ok, refuse } from './errors.ts';
import { LongConnections } from './long-connection.ts';
import { type FeishuMessage, Messages } from './messages.ts';

const ROUTES = {
  connect: 'POST /callback/ws/endpoint',
  token: 'POST auth/v3/tenant_access_token/internal',
  bot: 'GET bot/v3/info',
  scopes: 'GET application/v6/scopes',
  chat: 'GET im/v1/chats/:id',
  is_in_chat: 'GET im/v1/chats/:id/members/is_in_chat',
  moderation: 'GET im/v1/chats/:id/moderation',
  create: 'POST im/v1/messages',
  list: 'GET im/v1/messages',
  get: 'GET im/v1/messages/:id',
  patch: 'PATCH im/v1/messages/:id',
  reply: 'POST im/v1/messages/:id/reply',
  resource: 'GET im/v1/messages/:id/resources/:id',
};

export type FeishuAppEndpoint = keyof typeof ROUTES;
export type FeishuAppOptions = SimulatorOptions & Partial<FeishuAppSwitches>;

export interface FeishuAppSimulator extends Simulator<FeishuAppEndpoint, FeishuAppSwitches> {
  tokens: Tokens;
  chat: FeishuChat;
  connections: LongConnections;
  /** Everything said in every chat, with cards as sent and updated. */
  messages: FeishuMessage[];
  /** Calls counted against this month's quota. */
  quotaUsed(): number;
  /** Takes a message back, as a group's admin can. */
  recall(messageId: string): void;
}

const PATTERNS = Object.entries(ROUTES).map(([name, route]) => ({
  name,
  pattern: new RegExp(`^${route.replace(/ (?!\/)/, ' /open-apis/').replaceAll(':id', '[^/]+')}$`),
}));

const [SEND, READ, CHAT] = ['im:message:send_as_bot', 'im:message:readonly', 'im:chat:readonly'];

export async function startFeishuAppSimulator(options: FeishuAppOptions = {}): Promise<FeishuAppSimulator> {
  const world = createWorld(APP_DEFAULTS, options);
  const { switches } = world;
  const access = new Access(world);
  const messages = new Messages(world);
  const connections = new LongConnections(world);
  const chat = new FeishuChat(world, messages, connections);

  /** Hands on the chat or message id from the path. */
  function authorised(scope: string | undefined, handle: (call: Call, id: string) => Reply): Handler {
    return (call) => {
      access.check(call, scope);
      return handle(call, call.path.split('/')[5] ?? '');
    };
  }

  function aboutChat(describe: () => object): Handler {
    return authorised(CHAT, (_call, id) =>
      switches.chats.includes(id)
        ? ok(describe())
        : refuse(232006, 'Your request specifies a chat_id which is invalid'),
    );
  }

  const simulator = await serve<FeishuAppEndpoint, FeishuAppSwitches>(world, options, {
    sends: ['create', 'reply'],
    route: ({ method, path }) => PATTERNS.find(({ pattern }) => pattern.test(`${method} ${path}`))?.name,
    endpoints: {
      connect: (call) => connections.grant(call),
      token: (call) => access.grantToken(call),
      bot: authorised(undefined, () => {
        const status = switches.state === 'active' ? 2 : 0;
        const bot = { activate_status: status, app_name: 'Bot', open_id: switches.botOpenId, ip_white_list: [] };
        return { body: { code: 0, msg: 'ok', bot } };
      }),
      scopes: authorised(undefined, () => {
        const names = unique([...SCOPES, ...switches.scopes]);
        return ok({
          scopes: names.map((name) => ({ scope_name: name, grant_status: switches.scopes.includes(name) ? 1 : 2 })),
        });
      }),
      chat: aboutChat(() => ({
        chat_status: switches.chatState === 'dissolved' ? 'dissolved' : 'normal',
        at_all_permission: switches.mentionAllAllowed ? 'all_members' : 'only_owner',
        external: false,
        restricted_mode_setting: { status: switches.chatState === 'confidential' },
      })),
      is_in_chat: aboutChat(() => ({ is_in_chat: switches.chatState !== 'bot_removed' })),
      moderation: aboutChat(() => ({
        moderation_setting: switches.chatState === 'muted' ? 'only_owner' : 'all_members',
      })),
      create: authorised(SEND, (call) => messages.create(call)),
      reply: authorised(SEND, (call, id) => messages.reply(call, id)),
      patch: authorised(SEND, (call, id) => messages.patch(call, id)),
      list: authorised(READ, (call) => messages.list(call)),
      get: authorised(READ, (_call, id) => messages.get(id)),
      resource: authorised(READ, ({ path }, id) => chat.download(id, path.split('/')[7] ?? '')),
    },
  });
  return {
    ...simulator,
    chat,
    connections,
    close() {
      connections.close();
      return simulator.close();
    },
    tokens: access.tokens,
    messages: messages.all,
    quotaUsed: () => access.quotaUsed(),
    recall: (id) => messages.recall(id),
  };
}
