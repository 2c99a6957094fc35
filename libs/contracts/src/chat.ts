import { z } from 'zod';
import { name, page, pageQuery, text } from './fields.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';
import { baseUrl, credential, encodingAesKey } from './platform-fields.ts';

/** A bot's callback address is this and its id. */
export const CHAT_CALLBACK_PREFIX = '/callbacks/chat/';
export const CHAT_SECRET_FIELDS: readonly string[] = [
  'app_secret',
  'verification_token',
  'encrypt_key',
  'token',
  'encoding_aes_key',
];

const timezone = text(64).optional().describe('For the times in its messages. The default is Asia/Shanghai.');

export const feishuBotConfig = z
  .strictObject({
    app_id: credential,
    app_secret: credential,
    receive: z
      .enum(['long_connection', 'callback'])
      .default('long_connection')
      .describe('A long connection needs no public address.'),
    verification_token: credential.optional().describe('For callbacks.'),
    encrypt_key: credential.optional().describe('For callbacks, which Feishu signs only if it has this key.'),
    timezone,
    base_url: baseUrl.describe('"https://open.larksuite.com" for Lark, or a proxy or simulator.'),
  })
  .refine((config) => config.receive !== 'callback' || (config.verification_token && config.encrypt_key), {
    error: 'callbacks need both verification_token and encrypt_key, since Feishu signs them only with an Encrypt Key',
  });
export type FeishuBotConfig = z.infer<typeof feishuBotConfig>;

export const wecomBotConfig = z
  .strictObject({
    token: credential.describe("The smart robot's Token."),
    encoding_aes_key: encodingAesKey,
    corp_id: credential.optional().describe('Of an app that tells people of their moves, which a robot cannot do.'),
    agent_id: z.coerce.number().int().positive().optional().describe("That app's AgentId."),
    app_secret: credential.optional().describe("That app's Secret."),
    timezone,
    base_url: baseUrl.describe('A proxy or simulator, for the app.'),
  })
  .refine(({ corp_id, agent_id, app_secret }) => new Set([!corp_id, !agent_id, !app_secret]).size === 1, {
    error: 'give all of corp_id, agent_id and app_secret, or none',
  });
export type WecomBotConfig = z.infer<typeof wecomBotConfig>;

export const CHAT_BOT_CONFIGS = { feishu: feishuBotConfig, wecom: wecomBotConfig };

export const chatLanguage = z.enum(['zh', 'en']);
export type ChatLanguage = z.infer<typeof chatLanguage>;

export const chatBotSettings = z.strictObject({
  kind: z.enum(['feishu', 'wecom']),
  config: z.record(z.string(), z.unknown()).describe('By kind; docs/reference/chat.md lists the fields.'),
  language: chatLanguage.default('zh').describe('For people who have not written to it yet.'),
  enabled: z.boolean().default(true),
});

export const chatBot = z.object({
  id: z.string(),
  ...chatBotSettings.shape,
  callback_path: z.string().nullable().describe('Give the platform the public address followed by this.'),
  heard_at: z.string().nullable().describe('When a message last arrived.'),
  failure: z.string().nullable().describe('Why it cannot connect or send, and what to do.'),
});
export type ChatBot = z.infer<typeof chatBot>;

const ofBot = z.object({ id: name });

export const putChatBot = operation({
  service: 'gateway',
  name: 'chat-bots.put',
  access: 'admin',
  sealed: true,
  input: z.object({ params: ofBot, body: chatBotSettings }),
  output: chatBot.extend({ created: z.boolean() }),
  http: {
    method: 'PUT',
    path: '/v1/chat/bots/{id}',
    summary: 'Save a chat bot, if the platform takes its credentials',
    ...createdOrReplaced,
  },
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

export const listChatBots = operation({
  service: 'gateway',
  name: 'chat-bots.list',
  access: 'actor',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(chatBot),
  http: { method: 'GET', path: '/v1/chat/bots', summary: 'List chat bots; only admins see their configs' },
});

export const getChatBot = operation({
  service: 'gateway',
  name: 'chat-bots.get',
  access: 'admin',
  input: z.object({ params: ofBot }),
  output: chatBot,
  http: { method: 'GET', path: '/v1/chat/bots/{id}', summary: 'A chat bot, and how it is doing' },
});

export const deleteChatBot = operation({
  service: 'gateway',
  name: 'chat-bots.delete',
  access: 'admin',
  input: z.object({ params: ofBot }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/chat/bots/{id}',
    summary: 'Delete a chat bot with its bindings',
    statuses: [204],
  },
});

export const chatBinding = z.object({
  bot: z.string(),
  user_id: z.string().describe("The platform's id of a person or of another bot."),
  actor: z.string(),
  bound_by: z.string(),
  created_at: z.string(),
});
export type ChatBinding = z.infer<typeof chatBinding>;

const ofBinding = z.object({
  bot: name,
  user_id: z.string().regex(/^\w[\w.@-]{0,127}$/, 'must be an id that the platform gave, such as "ou_7d8a6e6d"'),
});

export const listChatBindings = operation({
  service: 'gateway',
  name: 'chat-bindings.list',
  access: 'actor',
  input: z.object({ query: z.strictObject({ bot: name.optional(), actor: name.optional(), ...pageQuery }) }),
  output: page(chatBinding),
  http: { method: 'GET', path: '/v1/chat/bindings', summary: "Your chat accounts or, for an admin, everyone's" },
});

export const putChatBinding = operation({
  service: 'gateway',
  name: 'chat-bindings.put',
  access: 'admin',
  input: z.object({ params: ofBinding, body: z.strictObject({ actor: name }) }),
  output: chatBinding.extend({ created: z.boolean() }),
  http: {
    method: 'PUT',
    path: '/v1/chat/bindings/{bot}/{user_id}',
    summary: 'Let a chat account, such as another bot, act as an actor',
    ...createdOrReplaced,
  },
});

export const deleteChatBinding = operation({
  service: 'gateway',
  name: 'chat-bindings.delete',
  access: 'actor',
  input: z.object({ params: ofBinding }),
  output: z.null(),
  http: {
    method: 'DELETE',
    path: '/v1/chat/bindings/{bot}/{user_id}',
    summary: "Unbind a chat account of yours or, for an admin, anyone's",
    statuses: [204],
  },
});

export const createChatCode = operation({
  service: 'gateway',
  name: 'chat-codes.create',
  access: 'actor',
  input: z.object({
    body: z
      .strictObject({ actor: name.optional().describe('By default you; an admin may name another.') })
      .prefault({}),
  }),
  output: z.object({
    code: z.string(),
    actor: z.string(),
    message: z.string().describe('What to send to the bot, in a direct chat.'),
    expires_at: z.string(),
  }),
  http: {
    method: 'POST',
    path: '/v1/chat/codes',
    summary: 'Get a one-time code that binds your chat account',
    statuses: [201],
  },
});
