import { DAY, HOUR, MINUTE, SECOND } from '../core/clock.ts';
import { type Fields, fields, list, str } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import type { World } from '../core/server.ts';
import { cutBytes, cutCharacters, KB, randomId, unique } from '../core/text.ts';
import type { Reply } from '../core/types.ts';
import type { WecomAppSwitches } from './app-switches.ts';
import { requireContent, showCard, showNews, type Shown, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';
import { resolveRecipients } from './recipients.ts';

export interface WecomCard {
  taskId: string;
  card: Fields;
  /** The bodies of the updates that it has had. */
  updates: Fields[];
}

/** What an app sends, to people and to its own groups. */
export class AppMessages {
  readonly cards: WecomCard[] = [];
  readonly #world: World<WecomAppSwitches>;
  readonly #minute: RateWindow;
  readonly #hour: RateWindow;
  readonly #chatMinute: RateWindow;
  readonly #repeats: Memory<string>;
  readonly #responseCodes: Memory<WecomCard>;

  constructor(world: World<WecomAppSwitches>) {
    this.#world = world;
    this.#minute = new RateWindow(world.clock, MINUTE);
    this.#hour = new RateWindow(world.clock, HOUR);
    this.#chatMinute = new RateWindow(world.clock, MINUTE);
    this.#repeats = new Memory(world.clock);
    this.#responseCodes = new Memory(world.clock);
  }

  send(body: Fields, raw: string): Reply {
    const { clock, posts, switches } = this.#world;
    const format = str(body.msgtype);
    const message = fields(body[format]);
    const shown = this.#show(format, message);
    const { reached, failures } = resolveRecipients(body, switches);
    const msgid = randomId();
    if (body.enable_duplicate_check === 1) {
      const firstId = this.#repeats.get(raw);
      if (firstId)
        return ok({ ...failures, msgid: { new_id: msgid, first_id: firstId, no_id: undefined }[switches.repeatReply] });
      this.#repeats.set(raw, msgid, Math.min(Number(body.duplicate_check_interval ?? 1800) * SECOND, 4 * HOUR));
    }
    const card = message.card_type === 'button_interaction' ? this.#keepCard(message) : undefined;
    const recipients = reached.filter(
      (id) => this.#minute.admits(switches.perPersonPerMinute, id) && this.#hour.admits(switches.perPersonPerHour, id),
    );
    if (recipients.length > 0) posts.push({ id: msgid, at: clock.now(), format, recipients, mentions: [], ...shown });
    return ok({ ...failures, msgid, response_code: card && this.issueResponseCode(card) });
  }

  sendToChat(body: Fields, members: string[]): Reply {
    const { clock, posts } = this.#world;
    const format = str(body.msgtype);
    if (format === 'template_card') refuse(40008, 'invalid message type');
    const shown = this.#show(format, fields(body[format]));
    const recipients = members.filter((id) => this.#chatMinute.admits(200, id));
    if (recipients.length > 0)
      posts.push({ id: randomId(), at: clock.now(), format, recipients, mentions: [], ...shown });
    return ok();
  }

  recall(body: Fields): Reply {
    const { clock, posts } = this.#world;
    const index = posts.findIndex((post) => post.id === body.msgid && clock.now() - post.at < DAY);
    if (index < 0) refuse(40058, 'invalid msgid');
    posts.splice(index, 1);
    return ok();
  }

  issueResponseCode(card: WecomCard): string {
    const code = randomId();
    this.#responseCodes.set(code, card, 3 * DAY);
    return code;
  }

  updateCard(body: Fields): Reply {
    const code = str(body.response_code);
    const card = this.#responseCodes.get(code) ?? refuse(60140, 'invalid response_code');
    this.#responseCodes.delete(code);
    card.updates.push(body);
    return ok();
  }

  #keepCard(card: Fields): WecomCard {
    if (!this.#world.switches.callbackUrl) refuse(43012, 'require agent with callback url');
    const taskId = str(card.task_id);
    if (!/^[\w@-]{1,128}$/.test(taskId) || this.cards.some((known) => known.taskId === taskId))
      refuse(42014, 'invalid task_id');
    const keys = list(card.button_list).map((button) => str(fields(button).key));
    const isValid =
      keys.length <= 6 && unique(keys).length === keys.length && keys.every((key) => Buffer.byteLength(key) <= KB);
    if (!isValid) refuse(40058, 'invalid button_list');
    const kept = { taskId, card, updates: [] };
    this.cards.push(kept);
    return kept;
  }

  #show(type: string, message: Fields): Shown {
    switch (type) {
      case 'text':
      case 'markdown': {
        const content = requireContent(message);
        // Only "far larger" is reported for this error, so the threshold is a guess.
        if (Buffer.byteLength(content) > 20 * KB) refuse(45002, 'content size out of limit');
        if (type === 'markdown' && this.#world.switches.longMarkdown === 'reject') withinBytes(content, type, 2048);
        return { text: cutBytes(content, 2048) };
      }
      case 'textcard':
        if (!message.title || !message.description || !message.url) refuse(40063, 'some parameters are empty');
        return {
          title: cutCharacters(str(message.title), 128),
          text: cutCharacters(str(message.description), 512),
          url: str(message.url),
        };
      case 'news':
        return showNews(message);
      case 'template_card':
        return showCard(message);
      default:
        return refuse(40008, 'invalid message type');
    }
  }
}
