import { z } from 'zod';
import type { ChannelContext, ChannelError, CheckResult } from '../adapter.ts';
import { bodyOf, errorOf, isPassing } from '../common/answer.ts';
import { chatError } from '../common/causes.ts';
import { callFeishu, FEISHU } from './api.ts';
import type { FeishuAppConfig } from './app-config.ts';

const BOT_ENABLED = 2;
const SCOPE_GRANTED = 1;
const SEND_SCOPES = ['im:message:send_as_bot', 'im:message', 'im:message:send'];
const READ_SCOPES = ['im:message:readonly', 'im:message'];
/** Refusals that say only that the app may not ask this question. */
const CANNOT_ASK = new Set(['permission_missing', 'platform_refused', 'unexpected_reply']);

const Bot = z.object({ bot: z.object({ activate_status: z.number() }) });
const Scopes = z.object({ scopes: z.array(z.object({ scope_name: z.string(), grant_status: z.number() })) });
const Membership = z.object({ is_in_chat: z.boolean() });
const Chat = z.object({ chat_status: z.string() });
const Moderation = z.object({ moderation_setting: z.string() });

/** Five calls, all of them reads. */
export async function checkFeishuApp(context: ChannelContext<FeishuAppConfig>): Promise<CheckResult> {
  const botAnswer = await callFeishu(context, 'bot/v3/info');
  const bot = bodyOf(botAnswer, Bot)?.bot;
  if (!bot) return { ok: false, error: errorOf(FEISHU, botAnswer) };
  if (bot.activate_status !== BOT_ENABLED)
    return { ok: false, error: chatError('app_disabled', 'The Feishu app’s bot is not enabled.') };

  const unchecked = ['Whether the company’s content audit lets a post through.'];
  let noReadBack: string | undefined;
  const inspect = async <Data>(
    question: string,
    path: string,
    shape: z.ZodType<Data>,
    fault: (data: Data) => ChannelError | undefined,
  ): Promise<ChannelError | undefined> => {
    const answer = await callFeishu(context, path);
    const body = bodyOf(answer, z.object({ data: shape }));
    if (body) return fault(body.data);
    const error = errorOf(FEISHU, answer);
    if (isPassing(answer) || !CANNOT_ASK.has(error.code)) return error;
    unchecked.push(`${question} ${error.message}`);
    return undefined;
  };

  const { chat_id } = context.config;
  const chat = `im/v1/chats/${chat_id}`;
  const error =
    (await inspect('Which scopes the app has.', 'application/v6/scopes', Scopes, ({ scopes }) => {
      const hasAny = (names: string[]): boolean =>
        scopes.some((scope) => scope.grant_status === SCOPE_GRANTED && names.includes(scope.scope_name));
      if (!hasAny(READ_SCOPES) || !hasAny(['im:message.group_msg'])) {
        noReadBack =
          'Posts in a group cannot be read back without the scopes im:message:readonly and im:message.group_msg.';
      }
      return hasAny(SEND_SCOPES)
        ? undefined
        : chatError('permission_missing', 'The app lacks the scope im:message:send_as_bot.');
    })) ??
    (await inspect('Whether the bot is in the chat.', `${chat}/members/is_in_chat`, Membership, ({ is_in_chat }) =>
      is_in_chat ? undefined : chatError('not_in_chat', `The bot is not in chat ${chat_id}.`),
    )) ??
    (await inspect('Whether the chat still exists.', chat, Chat, ({ chat_status }) =>
      chat_status.startsWith('dissolved') ? chatError('chat_unavailable', `Chat ${chat_id} is dissolved.`) : undefined,
    )) ??
    (await inspect(
      'Whether the bot may speak in the chat.',
      `${chat}/moderation`,
      Moderation,
      ({ moderation_setting }) => {
        if (moderation_setting !== 'all_members')
          unchecked.push('Only some members may speak in this chat, and the bot may not be one of them.');
        return undefined;
      },
    ));
  return error ? { ok: false, error } : { ok: true, unchecked, noReadBack };
}
