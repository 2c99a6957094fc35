import { DAY, HOUR, SECOND } from '../core/clock.ts';
import { type Fields, fields, parseFields, str } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import type { World } from '../core/server.ts';
import { randomId } from '../core/text.ts';
import type { Call, Reply } from '../core/types.ts';
import type { FeishuAppSwitches } from './app-switches.ts';
import { allText, readBack, show, type Shown } from './content.ts';
import { ok, refuse } from './errors.ts';

export interface FeishuMessage {
  id: string;
  at: number;
  chatId: string;
  /** The app's id, or a person's. */
  sender: string;
  type: string;
  /** As sent, or as last updated. */
  content: Fields;
  /** What each update replaced, oldest first. */
  earlier: Fields[];
  parentId?: string;
  rootId?: string;
  recalled: boolean;
}

const ID_TYPES = ['chat_id', 'open_id', 'union_id', 'user_id', 'email'];
const CONTACT = /\b1[3-9]\d{9}\b|\w@[\w-]+\.\w/;
const DIRECT_PREFIX = 'oc_direct_';

export const directChatOf = (user: string): string => DIRECT_PREFIX + user;

function badParameter(detail: string): never {
  return refuse(230001, `Your request contains an invalid request parameter, ext=${detail}`);
}

function badCard(code: number, detail: string): never {
  return refuse(230099, `Failed to create card content, ext=ErrCode: ${code}; ErrMsg: ${detail};`);
}

/** Every chat's messages, and the calls that write and read them. */
export class Messages {
  readonly all: FeishuMessage[] = [];
  readonly #byId = new Map<string, FeishuMessage>();
  readonly #world: World<FeishuAppSwitches>;
  readonly #uuids: Memory<FeishuMessage>;
  readonly #second: RateWindow;

  constructor(world: World<FeishuAppSwitches>) {
    this.#world = world;
    this.#uuids = new Memory(world.clock);
    this.#second = new RateWindow(world.clock, SECOND);
  }

  add(sent: Pick<FeishuMessage, 'chatId' | 'sender' | 'type' | 'content'>, parent?: FeishuMessage): FeishuMessage {
    const thread = parent && { parentId: parent.id, rootId: parent.rootId ?? parent.id };
    const message = {
      id: randomId('om_'),
      at: this.#world.clock.now(),
      earlier: [],
      recalled: false,
      ...sent,
      ...thread,
    };
    this.all.push(message);
    this.#byId.set(message.id, message);
    return message;
  }

  find(id: string): FeishuMessage {
    return this.#byId.get(id) ?? badParameter(`invalid message_id ${id}`);
  }

  create(call: Call): Reply {
    const { chats, users } = this.#world.switches;
    const idType = str(call.query.receive_id_type);
    const target = str(call.json?.receive_id);
    if (!ID_TYPES.includes(idType) || !target) refuse(99992402, 'field validation failed');
    if (idType !== 'chat_id') {
      if (!users.includes(target)) refuse(230013, 'Bot has NO availability to this user');
      return this.#send(call, directChatOf(target), target);
    }
    if (!chats.includes(target) && !users.map(directChatOf).includes(target)) badParameter('invalid receive_id');
    return this.#send(call, target, target);
  }

  reply(call: Call, id: string): Reply {
    const parent = this.#findLive(id);
    return this.#send(call, parent.chatId, parent.chatId, parent);
  }

  get(id: string): Reply {
    const message = this.find(id);
    this.#checkReadable(message.chatId);
    return ok({ items: [this.#toWire(message)] });
  }

  list({ query }: Call): Reply {
    const { clock, switches } = this.#world;
    const size = Number(query.page_size ?? 20);
    if (query.container_id_type !== 'chat' || !(size >= 1 && size <= 50)) refuse(99992402, 'field validation failed');
    const chatId = str(query.container_id);
    if (!switches.chats.includes(chatId) && !chatId.startsWith(DIRECT_PREFIX)) badParameter('invalid container_id');
    this.#checkReadable(chatId);
    if (switches.chatState === 'confidential') refuse(231203, 'The chat type is not supported');
    const [start, end] = [Number(query.start_time || 0), Number(query.end_time || Infinity)];
    const found = this.all.filter(({ at, chatId: chat }) => {
      const second = Math.floor(at / SECOND);
      return chat === chatId && second >= start && second <= end && at + switches.listDelayMs <= clock.now();
    });
    if (query.sort_type === 'ByCreateTimeDesc') found.reverse();
    const from = found.findIndex((message) => message.id === query.page_token) + 1;
    const page = found.slice(from, from + size);
    const hasMore = from + size < found.length;
    return ok({
      has_more: hasMore,
      page_token: hasMore ? page.at(-1)?.id : undefined,
      items: page.map((message) => this.#toWire(message)),
    });
  }

  patch(call: Call, id: string): Reply {
    const message = this.#findLive(id);
    if (message.type !== 'interactive') badParameter('This message is NOT a card');
    if (this.#world.clock.now() - message.at > 14 * DAY) refuse(230031, 'The message is older than 14 days');
    const { content } = this.#read(call, message.type);
    if (![content, message.content].every((card) => fields(card.config).update_multi === true))
      badParameter('both cards need config.update_multi');
    if (!this.#second.admits(5, id)) refuse(230020, 'This operation triggers the frequency limit');
    this.replaceCard(message, content);
    return ok();
  }

  replaceCard(message: FeishuMessage, card: Fields): void {
    if (message.content.schema === '2.0' && card.schema !== '2.0')
      badCard(200830, 'a 2.0 card cannot become a 1.0 card');
    const shown = show('interactive', card, true) ?? badCard(200673, 'invalid card');
    message.earlier.push(message.content);
    message.content = card;
    Object.assign(this.#world.posts.find((post) => post.id === message.id) ?? {}, shown);
  }

  recall(id: string): void {
    this.#findLive(id).recalled = true;
    const { posts } = this.#world;
    const index = posts.findIndex((post) => post.id === id);
    if (index >= 0) posts.splice(index, 1);
  }

  #findLive(id: string): FeishuMessage {
    const message = this.find(id);
    return message.recalled ? refuse(230011, 'The message was withdrawn') : message;
  }

  #checkMember(chatId: string): void {
    if (chatId.startsWith(DIRECT_PREFIX)) return;
    const { chatState } = this.#world.switches;
    if (chatState === 'bot_removed') refuse(230002, 'Bot/User can NOT be out of the chat');
    if (chatState === 'dissolved') refuse(232009, 'Your request specifies a chat which has already been dissolved');
  }

  #checkReadable(chatId: string): void {
    this.#checkMember(chatId);
    if (chatId.startsWith(DIRECT_PREFIX) || this.#world.switches.scopes.includes('im:message.group_msg')) return;
    refuse(230027, 'Lack of necessary permissions, ext=need scope: im:message.group_msg');
  }

  #read(call: Call, type: string): { content: Fields; shown: Shown } {
    const { switches } = this.#world;
    if (typeof call.json?.content !== 'string') refuse(99992402, 'field validation failed');
    if (call.bytes.length > (type === 'text' ? 150_000 : 30_000))
      refuse(230025, 'The length of the message content reaches its limit');
    const content = parseFields(call.json.content) ?? badParameter('content is not a string in json format');
    const isCard = type === 'interactive';
    const shown =
      show(type, content, switches.textNodesAreInert) ??
      (isCard ? badCard(200621, 'parse card json err') : badParameter('invalid content'));
    const canMention = (id: string): boolean =>
      id === 'all' ? switches.mentionAllAllowed : switches.users.includes(id);
    if (isCard && !shown.mentions.every(canMention))
      badCard(100290, 'there is an invalid user resource (at/person) in your card');
    if (switches.auditsContacts && CONTACT.test(allText(shown))) refuse(230028, 'The messages do NOT pass the audit');
    return { content, shown: { ...shown, mentions: shown.mentions.filter(canMention) } };
  }

  #send(call: Call, chatId: string, recipient: string, parent?: FeishuMessage): Reply {
    const { posts, switches } = this.#world;
    const [type, uuid] = [str(call.json?.msg_type), str(call.json?.uuid)];
    if (uuid.length > 50 || !type) refuse(99992402, 'field validation failed');
    this.#checkMember(chatId);
    if (switches.chatState === 'muted') refuse(230035, 'Send Message Permission deny');
    const { content, shown } = this.#read(call, type);
    if (!this.#second.admits(switches.perChatPerSecond, chatId))
      refuse(230020, 'This operation triggers the frequency limit');
    const scopedUuid = switches.uuidScope === 'chat' ? `${chatId} ${uuid}` : uuid;
    const first = this.#uuids.get(scopedUuid);
    if (first) return ok(this.#toWire(first));
    const message = this.add({ chatId, sender: switches.appId, type, content }, parent);
    if (uuid) this.#uuids.set(scopedUuid, message, HOUR);
    posts.push({
      id: message.id,
      at: message.at,
      format: type,
      recipients: [recipient],
      ...(uuid && { key: uuid }),
      ...shown,
    });
    return ok(this.#toWire(message));
  }

  #toWire(message: FeishuMessage): Fields {
    const { appId, linksBareUrls } = this.#world.switches;
    const stored = readBack(message.type, message.content, linksBareUrls);
    const senderKind =
      message.sender === appId
        ? { id_type: 'app_id', sender_type: 'app' }
        : { id_type: 'open_id', sender_type: 'user' };
    const mentions = stored.mentioned.map((id, index) => ({
      key: `@_user_${index + 1}`,
      id,
      id_type: 'open_id',
      name: id,
      tenant_key: 'tenant',
    }));
    return {
      message_id: message.id,
      root_id: message.rootId,
      parent_id: message.parentId,
      msg_type: message.type,
      create_time: String(message.at),
      update_time: String(message.at),
      deleted: message.recalled,
      updated: message.earlier.length > 0,
      chat_id: message.chatId,
      sender: { id: message.sender, ...senderKind, tenant_key: 'tenant' },
      body: {
        content: message.recalled ? 'This message was recalled' : JSON.stringify(stored.content),
      },
      mentions: mentions.length > 0 ? mentions : undefined,
    };
  }
}
