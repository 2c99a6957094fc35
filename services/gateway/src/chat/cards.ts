import { sql } from 'kysely';
import type { TicketWithEvents } from '@countersign/contracts';
import { findTicket, type Bot } from './bot.ts';
import { PlatformFailure } from './platform.ts';
import { saveLink, type Link } from './store.ts';

/** Each costs a call from the platform's monthly quota at every move. An older card's buttons are refused as stale. */
const CARDS_KEPT_CURRENT = 8;
/** The card was recalled, or the bot is out of its chat. */
const GONE = ['post_taken_down', 'not_in_chat', 'chat_unavailable'];

/** Notes a message that the bot sent. Its ticket may have moved while it was on its way. */
export async function trackCard(bot: Bot, link: Link): Promise<void> {
  await saveLink(bot.service.sql, bot.id, link);
  if (link.card_seq !== null) await bringUpToDate(bot, link, await findTicket(bot, link.task_code));
}

export async function refreshCards(bot: Bot, ticket: TicketWithEvents): Promise<void> {
  // Feishu lets a card change for 14 days.
  const { rows } = await sql<Link>`
    select * from chat_link
    where bot = ${bot.id} and task_code = ${ticket.task_code} and card_seq is not null
      and created_at > now() - interval '13 days 23 hours'
    order by created_at desc limit ${CARDS_KEPT_CURRENT}`.execute(bot.service.sql);
  for (const card of rows) await bringUpToDate(bot, card, ticket);
}

/** Whoever writes a card reads the ticket again afterwards, so a slow writer cannot leave an old state showing. */
async function bringUpToDate(bot: Bot, card: Link, known: TicketWithEvents | undefined): Promise<void> {
  const { message_id, task_code, language } = card;
  const record = (seq: number | null): Promise<unknown> =>
    sql`update chat_link set card_seq = ${seq} where bot = ${bot.id} and message_id = ${message_id}`.execute(
      bot.service.sql,
    );
  let [shown, ticket] = [card.card_seq ?? 0, known];
  while (ticket && ticket.seq > shown) {
    try {
      await bot.platform.updateCard?.(message_id, { language, ticket });
    } catch (error) {
      if (!(error instanceof PlatformFailure) || !GONE.includes(error.reason.code)) throw error;
      await record(null);
      return;
    }
    shown = ticket.seq;
    await record(shown);
    ticket = await findTicket(bot, task_code);
  }
}
