import type { Delivery } from '../core/callback.ts';
import { type Fields, fields, isFields, list, parseFields, str } from '../core/json.ts';
import type { World } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Reply } from '../core/types.ts';
import type { FeishuAppSwitches } from './app-switches.ts';
import { show } from './content.ts';
import { refuse } from './errors.ts';
import { Events } from './events.ts';
import type { LongConnections } from './long-connection.ts';
import { directChatOf, type Messages } from './messages.ts';

export interface FeishuSayOptions {
  /** The first of `chats` unless given; `direct` is the person's own chat with the bot. */
  chat?: string;
  /** Whether a text in a group starts by mentioning the bot: true unless given. */
  mentionsBot?: boolean;
  replyTo?: string;
  fromBot?: boolean;
  forged?: boolean;
}

export interface FeishuSaid {
  messageId: string;
  /** Undefined if the app's scopes keep it from hearing this message. */
  answer: Delivery | undefined;
  /** Delivers the same message again, as Feishu may even after a good answer. */
  redeliver(): Promise<Delivery>;
}

export interface FeishuClickOptions {
  /** The values of the form's inputs, by name. */
  form?: Fields;
  /** The card as this person still sees it, such as one of the message's `earlier` ones. */
  card?: Fields;
  forged?: boolean;
}

export interface FeishuClick {
  answer: Delivery;
  toast?: Fields;
  /** The code that the person is shown if the app's answer was late or unusable. */
  error?: number;
}

const idsOf = (openId: string): Fields => ({ open_id: openId, union_id: openId.replace(/^ou_/, 'on_') });

function buttonsIn(node: unknown): Fields[] {
  if (Array.isArray(node)) return node.flatMap(buttonsIn);
  if (!isFields(node)) return [];
  return node.tag === 'button' ? [node] : Object.values(node).flatMap(buttonsIn);
}

function findButton(card: Fields, label: string): Fields {
  const buttons = new Map(buttonsIn(card).map((button) => [str(fields(button.text).content), button]));
  const button = buttons.get(label);
  if (!button)
    throw new Error(`The card has no button "${label}". It has: ${[...buttons.keys()].join(', ') || 'none'}.`);
  return button;
}

/** What people do in a chat with the app's bot. */
export class FeishuChat {
  readonly #world: World<FeishuAppSwitches>;
  readonly #messages: Messages;
  readonly #events: Events;
  readonly #files = new Map<string, Buffer>();

  constructor(world: World<FeishuAppSwitches>, messages: Messages, connections: LongConnections) {
    this.#world = world;
    this.#messages = messages;
    this.#events = new Events(world, connections);
  }

  /** `@ou_bob` in the text mentions that person. */
  say(from: string, text: string, options: FeishuSayOptions = {}): Promise<FeishuSaid> {
    const { botOpenId } = this.#world.switches;
    const mentioned: string[] = [];
    const typed = (options.mentionsBot ?? options.chat !== 'direct') ? `@${botOpenId} ${text}` : text;
    const keyed = typed.replaceAll(/@(ou_\w+)/g, (_mention, id: string) => `@_user_${mentioned.push(id)}`);
    return this.#receive(from, 'text', { text: keyed }, mentioned, options);
  }

  /** A file cannot mention anyone, so from a group it arrives only with `im:message.group_msg`. */
  sendFile(from: string, file: { name: string; bytes: Buffer }, options: FeishuSayOptions = {}): Promise<FeishuSaid> {
    const key = randomId('file_');
    this.#files.set(key, file.bytes);
    return this.#receive(from, 'file', { file_key: key, file_name: file.name }, [], options);
  }

  /** Presses the button with this label. A click is never retried. */
  async click(from: string, messageId: string, label: string, options: FeishuClickOptions = {}): Promise<FeishuClick> {
    const message = this.#messages.find(messageId);
    const button = findButton(options.card ?? message.content, label);
    const callback = list(button.behaviors)
      .map(fields)
      .find((behaviour) => behaviour.type === 'callback');
    const answer = await this.#events.push({
      type: 'card.action.trigger',
      createTime: `${this.#world.clock.now()}000`,
      forged: options.forged ?? false,
      event: {
        operator: { tenant_key: 'tenant', ...idsOf(from) },
        token: randomId('c-'),
        action: { tag: 'button', value: callback?.value ?? button.value, name: button.name, form_value: options.form },
        host: 'im_message',
        context: { open_message_id: messageId, open_chat_id: message.chatId },
      },
    });
    if (answer.status !== 200) return { answer, error: answer.status === 0 ? 200341 : 200671 };
    const body = parseFields(answer.text);
    if (!body) return { answer, error: 200672 };
    if (body.card !== undefined) {
      const card = fields(fields(body.card).data);
      if (fields(body.card).type !== 'raw' || !show('interactive', card, true)) return { answer, error: 200673 };
      if (message.content.schema === '2.0' && card.schema !== '2.0') return { answer, error: 200830 };
      this.#messages.replaceCard(message, card);
    }
    return { answer, ...(isFields(body.toast) && { toast: body.toast }) };
  }

  /** The check that the console makes when the callback URL is saved. */
  verifyCallbackUrl(): Promise<boolean> {
    return this.#events.verifyUrl();
  }

  /** Answers the app's download of a file that somebody sent. */
  download(messageId: string, key: string): Reply {
    const bytes = this.#messages.find(messageId).content.file_key === key ? this.#files.get(key) : undefined;
    return {
      headers: { 'content-type': 'application/octet-stream' },
      body: bytes ?? refuse(234003, 'File not in msg'),
    };
  }

  async #receive(
    from: string,
    type: string,
    content: Fields,
    mentioned: string[],
    options: FeishuSayOptions,
  ): Promise<FeishuSaid> {
    const { botOpenId, chats, scopes } = this.#world.switches;
    const isDirect = options.chat === 'direct';
    const chatId = isDirect ? directChatOf(from) : (options.chat ?? chats[0] ?? '');
    const parent = options.replyTo === undefined ? undefined : this.#messages.find(options.replyTo);
    const { id, at, rootId, parentId } = this.#messages.add({ chatId, sender: from, type, content }, parent);
    const mentions = mentioned.map((openId, index) => ({
      key: `@_user_${index + 1}`,
      id: idsOf(openId),
      mentioned_type: openId === botOpenId ? 'bot' : 'user',
      name: openId.replace(/^ou_/, ''),
      tenant_key: 'tenant',
    }));
    const event = {
      type: 'im.message.receive_v1',
      createTime: String(at),
      forged: options.forged ?? false,
      event: {
        sender: { sender_id: idsOf(from), sender_type: options.fromBot ? 'bot' : 'user', tenant_key: 'tenant' },
        message: {
          message_id: id,
          root_id: rootId,
          parent_id: parentId,
          create_time: String(at),
          update_time: String(at),
          chat_id: chatId,
          chat_type: isDirect ? 'p2p' : 'group',
          message_type: type,
          content: JSON.stringify(content),
          mentions: mentions.length > 0 ? mentions : undefined,
        },
      },
    };
    const isHeard = isDirect
      ? scopes.includes('im:message.p2p_msg:readonly')
      : scopes.includes('im:message.group_msg') ||
        (mentioned.includes(botOpenId) && scopes.includes('im:message.group_at_msg:readonly'));
    const answer = isHeard ? await this.#events.pushWithRetries(event) : undefined;
    return { messageId: id, answer, redeliver: () => this.#events.push(event) };
  }
}
