import { hash } from 'node:crypto';
import { z } from 'zod';
import {
  bodyOf,
  callFeishu,
  chatError,
  downloadFromFeishu,
  errorOf,
  FEISHU,
  stateInMemory,
  type Answer,
} from '@countersign/channels/bots';
import { UPLOAD_BYTES_MAX, type FeishuBotConfig } from '@countersign/contracts';
import { pacer } from '../pace.ts';
import { inert, PlatformFailure, type Platform, type Saying } from '../platform.ts';
import { openCallback } from './callback.ts';
import { cardOf } from './card.ts';
import { handleEvent, readContent } from './events.ts';

const BOT_ENABLED = 2;
const UUID_CHARS = 40;
/** Feishu allows five a second to one person. */
const TELL_GAP_MS = 250;

const BotInfo = z.object({ bot: z.object({ open_id: z.string(), activate_status: z.number() }) });
const Sent = z.object({ data: z.object({ message_id: z.string() }) });
const Found = z.object({
  data: z.object({
    items: z.array(z.object({ msg_type: z.string(), body: z.object({ content: z.string() }).optional() })),
  }),
});

export function feishuPlatform(config: FeishuBotConfig, selfId: string | null): Platform {
  const { timezone } = config;
  // Each replica has its own access token: Feishu honours several at once.
  const app = { config, state: stateInMemory() };
  const turnOf = pacer(TELL_GAP_MS);
  const pathOf = (messageId: string): string => `im/v1/messages/${encodeURIComponent(messageId)}`;

  async function send(path: string, message: object, key: string, query?: Record<string, string>): Promise<string> {
    const json = { ...message, uuid: hash('sha256', key).slice(0, UUID_CHARS) };
    return expect(await callFeishu(app, path, { query, json }), Sent).data.message_id;
  }

  const receiving: Pick<Platform, 'receive' | 'connect'> =
    config.receive === 'callback'
      ? {
          async receive(callback, listener) {
            const { challenge, event } = openCallback(config, callback);
            return challenge === undefined ? handleEvent(event, { selfId, timezone }, listener) : { challenge };
          },
        }
      : {
          async connect(connection, listener) {
            const { holdConnection } = await import('./long-connection.ts');
            return holdConnection(config, connection, (event) => handleEvent(event, { selfId, timezone }, listener));
          },
        };

  return {
    ...receiving,
    async check() {
      const { bot } = expect(await callFeishu(app, 'bot/v3/info'), BotInfo);
      if (bot.activate_status === BOT_ENABLED) return bot.open_id;
      throw new PlatformFailure(chatError('app_disabled', 'The Feishu app has no enabled bot.'));
    },
    async reply({ id }, saying, key) {
      try {
        return await send(`${pathOf(id)}/reply`, contentOf(saying, timezone), key);
      } catch (error) {
        // Its sender has recalled the message, so there is nothing to reply to.
        if (error instanceof PlatformFailure && error.reason.code === 'post_taken_down') return undefined;
        throw error;
      }
    },
    async tell(receive_id, saying, key) {
      await turnOf(receive_id);
      return send('im/v1/messages', { receive_id, ...contentOf(saying, timezone) }, key, {
        receive_id_type: 'open_id',
      });
    },
    mention: (user, messageId, text, key) =>
      send(`${pathOf(messageId)}/reply`, textOf(`<at user_id="${user}"></at> ${inert(text)}`), key),
    async updateCard(messageId, saying) {
      const { content } = contentOf(saying, timezone);
      expect(await callFeishu(app, pathOf(messageId), { method: 'PATCH', json: { content } }), z.object({}));
    },
    async attachmentsOf(messageId) {
      const [message] = expect(await callFeishu(app, pathOf(messageId)), Found).data.items;
      return message?.body ? readContent(messageId, message.msg_type, message.body.content).attachments : [];
    },
    async download({ name = 'image', location }) {
      return { name, bytes: expect(await downloadFromFeishu(app, location, UPLOAD_BYTES_MAX), z.instanceof(Buffer)) };
    },
  };
}

function expect<Shape>(answer: Answer, shape: z.ZodType<Shape>): Shape {
  const body = bodyOf(answer, shape);
  if (body === undefined) throw new PlatformFailure(errorOf(FEISHU, answer));
  return body;
}

const textOf = (text: string): { msg_type: string; content: string } => ({
  msg_type: 'text',
  content: JSON.stringify({ text }),
});

function contentOf({ language, text = '', ticket }: Saying, timezone?: string): { msg_type: string; content: string } {
  return ticket
    ? { msg_type: 'interactive', content: JSON.stringify(cardOf(ticket, language, timezone, text)) }
    : textOf(inert(text));
}
