import type { ChannelError } from '@countersign/channels/bots';
import type { ChatLanguage, TicketAction, TicketWithEvents } from '@countersign/contracts';
import type { Callback } from '../callbacks.ts';

export interface Attachment {
  /** Undefined where only the download tells it. */
  readonly name?: string;
  /** Where the platform keeps it. */
  readonly location: string;
}

/** A chat message, in the same form from every platform. */
export interface Message {
  readonly id: string;
  readonly user: string;
  readonly fromBot: boolean;
  readonly inGroup: boolean;
  /** It mentions our bot, or is in a direct chat with it. */
  readonly addressed: boolean;
  /** Without the mention of our bot. Other mentions are `@` and a user's id or an actor's. */
  readonly text: string;
  /** The display names of mentioned users, by id. */
  readonly names: Readonly<Record<string, string>>;
  readonly attachments: readonly Attachment[];
  readonly sentAt: number;
  readonly parentId?: string;
  readonly responseUrl?: string;
}

export interface Click {
  readonly id: string;
  readonly user: string;
  readonly task_code: string;
  /** The last event that the card showed. */
  readonly seq: number;
  readonly action: TicketAction;
  readonly reason?: string;
  readonly language: ChatLanguage;
}

/** Something that the bot says: plain text, a ticket, or a ticket under a heading. */
export interface Saying {
  readonly language: ChatLanguage;
  readonly text?: string;
  readonly ticket?: TicketWithEvents;
}

export interface ClickOutcome extends Saying {
  readonly text: string;
  readonly tone: 'success' | 'error' | 'info';
}

/** What a platform hands on, once it has checked that the platform sent it. */
export interface Listener {
  /** Resolves once the message is stored, so that it may be acknowledged. */
  message(message: Message): Promise<void>;
  click(click: Click): Promise<ClickOutcome>;
}

export interface Connection {
  readonly signal: AbortSignal;
  opened(): void;
  /** An event could not be handled, and the platform was asked to send it again. */
  dropped(error: unknown): void;
}

/** One bot's side of a platform. A `key` makes a repeated send harmless. Sends give the new message's id, if any. */
export interface Platform {
  /** Tries the credentials, and gives the bot's own id where mentions carry one. */
  check(): Promise<string | null>;
  /** Absent for a bot that takes no callbacks. An object is answered as JSON. */
  readonly receive?: (callback: Callback, listener: Listener) => Promise<string | object>;
  /** Holds a long connection until it breaks or `signal` fires. */
  readonly connect?: (connection: Connection, listener: Listener) => Promise<void>;
  reply(message: Message, saying: Saying, key: string): Promise<string | undefined>;
  /** Absent where the bot cannot speak first. */
  readonly tell?: (user: string, saying: Saying, key: string) => Promise<string | undefined>;
  /** Calls on a user in a reply to a group's message. */
  readonly mention?: (user: string, messageId: string, text: string, key: string) => Promise<string>;
  readonly updateCard?: (messageId: string, saying: Saying) => Promise<void>;
  readonly attachmentsOf?: (messageId: string) => Promise<Attachment[]>;
  download(attachment: Attachment): Promise<{ name: string; bytes: Buffer }>;
}

export class PlatformFailure extends Error {
  readonly reason: ChannelError;

  constructor(reason: ChannelError) {
    super(`${reason.message} ${reason.whatToDo.replace('the channel', 'the bot')}`);
    this.reason = reason;
  }
}

/** Neither platform documents an escape for mentions and links, so their marks become look-alikes. */
export function inert(text: string): string {
  return text.replaceAll('<', '＜').replaceAll('](', '] (');
}
