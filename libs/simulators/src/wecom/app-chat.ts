import { toXml } from '../core/callback.ts';
import { type Fields, str } from '../core/json.ts';
import type { World } from '../core/server.ts';
import type { AppMessages } from './app-messages.ts';
import type { WecomAppSwitches } from './app-switches.ts';
import { Callbacks, type WecomPush } from './callbacks.ts';
import { buttonKey } from './content.ts';

function tag(xml: string, name: string): string {
  return new RegExp(`<${name}>(?:<!\\[CDATA\\[)?(.*?)(?:]]>)?</${name}>`, 's').exec(xml)?.[1] ?? '';
}

/** What people do in their own chat with an app. Group talk never reaches an app. */
export class WecomAppChat {
  readonly #world: World<WecomAppSwitches>;
  readonly #messages: AppMessages;
  readonly #callbacks: Callbacks;
  /** Past 2^53, so that a receiver which reads ids as numbers mixes them up. */
  #lastMessageId = 4_561_255_354_251_345_928n;

  constructor(world: World<WecomAppSwitches>, messages: AppMessages) {
    const { switches } = world;
    this.#world = world;
    this.#messages = messages;
    this.#callbacks = new Callbacks(switches, {
      receiveId: () => switches.corpId,
      contentType: 'text/xml',
      wrap: (encrypted) =>
        toXml({ ToUserName: switches.corpId, AgentID: String(switches.agentId), Encrypt: encrypted }),
      unwrap: (xml) => ({
        encrypted: tag(xml, 'Encrypt'),
        timestamp: tag(xml, 'TimeStamp'),
        nonce: tag(xml, 'Nonce'),
        signature: tag(xml, 'MsgSignature'),
      }),
    });
  }

  say(from: string, text: string, options: { forged?: boolean } = {}): Promise<WecomPush> {
    return this.#push(from, { MsgType: 'text', Content: text, MsgId: ++this.#lastMessageId }, options.forged);
  }

  /** Presses the button with this label on the card with this `task_id`. */
  click(from: string, taskId: string, label: string, options: { forged?: boolean } = {}): Promise<WecomPush> {
    const kept = this.#messages.cards.find((card) => card.taskId === taskId);
    if (!kept) throw new Error(`No card has the task_id "${taskId}".`);
    const event = {
      MsgType: 'event',
      Event: 'template_card_event',
      EventKey: buttonKey(kept.card, label),
      TaskId: taskId,
      CardType: str(kept.card.card_type),
      ResponseCode: this.#messages.issueResponseCode(kept),
    };
    return this.#push(from, event, options.forged);
  }

  /** The check that the console makes when the callback URL is saved. */
  verifyCallbackUrl(): Promise<boolean> {
    return this.#callbacks.verifyUrl();
  }

  #push(from: string, content: Fields, forged: boolean | undefined): Promise<WecomPush> {
    const { clock, switches } = this.#world;
    const xml = toXml({
      ToUserName: switches.corpId,
      FromUserName: from,
      CreateTime: clock.seconds(),
      ...content,
      AgentID: switches.agentId,
    });
    return this.#callbacks.push(xml, { retries: 3, forged });
  }
}
