import { sql, type QueryExecutorProvider } from 'kysely';
import type { ChatBot, ChatLanguage, Notice } from '@countersign/contracts';
import type { Migrations } from '@countersign/database';
import type { JobKind } from '@countersign/messaging';

export const chatMigrations: Migrations = {
  '0090_chat': `
    create table chat_bot (
      id text collate "C" primary key,
      version bigserial not null,
      kind text not null,
      sealed_config text not null,
      self_id text,
      language text not null,
      enabled boolean not null,
      position bigint not null,
      heard_at timestamptz,
      connection_failure text,
      send_failure text
    );
    create table chat_binding (
      bot text collate "C" references chat_bot on delete cascade,
      user_id text collate "C",
      actor text not null,
      language text,
      bound_by text not null,
      created_at timestamptz not null default now(),
      primary key (bot, user_id)
    );
    create index on chat_binding (actor);
    create table chat_code (
      actor text primary key,
      sha256 text not null unique,
      issued_by text not null,
      expires_at timestamptz not null,
      used_by_message text
    );
    -- The keys of messages and notices. They never expire, and outlive their bot.
    create table chat_seen (bot text, key text, primary key (bot, key));
    create table chat_counter (last bigint not null);
    insert into chat_counter values (0);
    -- Messages about a ticket. Those with a card_seq are cards, which show the ticket as of that event.
    create table chat_link (
      bot text collate "C" references chat_bot on delete cascade,
      message_id text,
      task_code text not null,
      in_group boolean not null,
      language text not null,
      card_seq int,
      created_at timestamptz not null default now(),
      primary key (bot, message_id)
    );
    create index on chat_link (bot, task_code);
    -- Files that wait for their sender's submission; of any ticket, if task_code is empty.
    create table chat_file (
      bot text collate "C" references chat_bot on delete cascade,
      user_id text,
      task_code text,
      sha256 text,
      name text not null,
      created_at timestamptz not null default now(),
      primary key (bot, user_id, task_code, sha256)
    );`,
};

/** Tells every replica to read the bots again. */
export const BOTS_CHANGED = 'cs.chat.bots-changed';

export interface BotRow {
  readonly id: string;
  /** Changes with every save. */
  readonly version: number;
  readonly kind: ChatBot['kind'];
  readonly sealed_config: string;
  /** The bot's own id on the platform, by which a mention of it is known. */
  readonly self_id: string | null;
  readonly language: ChatLanguage;
  readonly enabled: boolean;
  /** Its place in the event feed. */
  readonly position: number;
  readonly heard_at: Date | null;
  readonly connection_failure: string | null;
  readonly send_failure: string | null;
}

export interface BindingRow {
  readonly bot: string;
  readonly user_id: string;
  readonly actor: string;
  /** Of this person's last command. */
  readonly language: ChatLanguage | null;
  readonly bound_by: string;
  readonly created_at: Date;
}

export interface Link {
  readonly message_id: string;
  readonly task_code: string;
  readonly in_group: boolean;
  readonly language: ChatLanguage;
  readonly card_seq: number | null;
}

export interface BotWork {
  readonly bot: string;
  /** When the job was added, in milliseconds. */
  readonly at: number;
  readonly traceparent: string;
}

export interface News extends BotWork {
  readonly task_code: string;
  /** The events that are new. */
  readonly seqs: readonly number[];
  readonly notice?: Pick<Notice, 'kind' | 'cause' | 'recipient' | 'owner_id' | 'status'>;
}

/** One for each enabled bot, under its id. */
export const feedJob: JobKind<{ traceparent: string }> = { name: 'chat-feed' };
/** Its progress is the keys of the messages that have been sent. */
export const newsJob: JobKind<News, string[]> = { name: 'chat-news' };

export const alertCause = (bot: string): string => `feed_broken:chat:${bot}`;

export async function findBot(db: QueryExecutorProvider, id: string): Promise<BotRow | undefined> {
  return (await sql<BotRow>`select * from chat_bot where id = ${id}`.execute(db)).rows[0];
}

export async function enabledBots(db: QueryExecutorProvider): Promise<BotRow[]> {
  return (await sql<BotRow>`select * from chat_bot where enabled`.execute(db)).rows;
}

export async function findBinding(
  db: QueryExecutorProvider,
  bot: string,
  user: string,
): Promise<BindingRow | undefined> {
  return (await sql<BindingRow>`select * from chat_binding where bot = ${bot} and user_id = ${user}`.execute(db))
    .rows[0];
}

export async function isFirstSight(db: QueryExecutorProvider, bot: string, key: string): Promise<boolean> {
  const { numAffectedRows } = await sql`insert into chat_seen values (${bot}, ${key}) on conflict do nothing`.execute(
    db,
  );
  return Boolean(numAffectedRows);
}

export async function saveLink(db: QueryExecutorProvider, bot: string, link: Link): Promise<void> {
  await sql`
    insert into chat_link (bot, message_id, task_code, in_group, language, card_seq)
    values (${bot}, ${link.message_id}, ${link.task_code}, ${link.in_group}, ${link.language}, ${link.card_seq})
    on conflict do nothing`.execute(db);
}

export async function linkedTicket(db: QueryExecutorProvider, bot: string, id?: string): Promise<string | undefined> {
  if (id === undefined) return undefined;
  return (await sql<Link>`select * from chat_link where bot = ${bot} and message_id = ${id}`.execute(db)).rows[0]
    ?.task_code;
}
