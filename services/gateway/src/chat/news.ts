import { sql } from 'kysely';
import {
  findActor,
  listTasks,
  REVIEW_CODE_PREFIX,
  type ChatLanguage,
  type TicketWithEvents,
} from '@countersign/contracts';
import { call, type Job } from '@countersign/messaging';
import { findTicket, type Bot } from './bot.ts';
import { refreshCards, trackCard } from './cards.ts';
import { headline, standing } from './describe.ts';
import { saveLink, type BindingRow, type Link, type News } from './store.ts';
import { handoverOf, mayFreeOthers } from './turns.ts';
import { WORDS } from './words.ts';

interface Telling {
  readonly actor: string;
  readonly ticket: TicketWithEvents;
  /** The same for one handover or notice, whichever job finds it, so that the platform drops a second. */
  readonly cause: string;
}

/** Updates a ticket's cards and tells whom it concerns. No failure holds up the rest. Says whether anyone was told. */
export async function spreadNews(bot: Bot, job: Job<News, string[]>): Promise<boolean> {
  const ticket = await findTicket(bot, job.payload.task_code);
  if (!ticket) return false;
  const failures: unknown[] = [];
  const note = (error: unknown): void => void failures.push(error);
  const told = [...(job.progress ?? [])];
  for await (const telling of tellingsOf(bot, ticket, job)) await tell(bot, telling, told, job).catch(note);
  await refreshCards(bot, ticket).catch(note);
  if (failures.length > 0) throw failures[0];
  return told.length > 0;
}

/** Nobody is told of a move that is over. */
async function* tellingsOf(
  bot: Bot,
  ticket: TicketWithEvents,
  { key, payload }: Job<News, string[]>,
): AsyncGenerator<Telling> {
  const { seqs, notice } = payload;
  if (notice?.status === ticket.status && notice.owner_id === ticket.owner_id)
    yield { actor: notice.recipient, ticket, cause: key };
  yield* turnOf(bot, ticket, seqs);
  if (!ticket.events.some((event) => seqs.includes(event.seq) && mayFreeOthers(event))) return;
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await call(bot.service, listTasks, {
      query: { blocked_by: ticket.task_code, status: 'dispatched', cursor },
    });
    for (const { task_code } of page.items) {
      const freed = await findTicket(bot, task_code);
      if (freed?.status === 'dispatched') yield* turnOf(bot, freed);
    }
    cursor = page.next_cursor;
  }
}

function turnOf(bot: Bot, ticket: TicketWithEvents, seqs?: readonly number[]): Telling[] {
  const seq = handoverOf(ticket)?.seq;
  if (!seq || !ticket.owner_id || seqs?.includes(seq) === false) return [];
  return [{ actor: ticket.owner_id, ticket, cause: `${bot.id} turn ${seq} ${ticket.task_code}` }];
}

async function tell(
  bot: Bot,
  { actor, ticket, cause }: Telling,
  told: string[],
  job: Job<News, string[]>,
): Promise<void> {
  const { service, platform } = bot;
  const { task_code } = ticket;
  const { rows: bindings } =
    await sql<BindingRow>`select * from chat_binding where bot = ${bot.id} and actor = ${actor}`.execute(service.sql);
  const recipient = bindings.length > 0 ? await call(service, findActor, { id: actor }) : null;
  if (!recipient) return;
  for (const { user_id, language: own } of bindings) {
    const key = `${cause} ${user_id}`;
    if (told.includes(key)) continue;
    const language = own ?? bot.language;
    const text = heading(ticket, job.payload, language);
    let message_id: string | undefined;
    if (recipient.kind === 'human') message_id = await platform.tell?.(user_id, { language, text, ticket }, key);
    else await callInGroup(bot, user_id, ticket, { language, text, key });
    told.push(key);
    await job.save(told);
    if (message_id) await trackCard(bot, { message_id, task_code, language, in_group: false, card_seq: ticket.seq });
  }
}

/** Bots have no direct chats with each other, so an agent is called in the group that last spoke of the ticket. */
async function callInGroup(
  bot: Bot,
  user: string,
  ticket: TicketWithEvents,
  { language, text, key }: { language: ChatLanguage; text: string; key: string },
): Promise<void> {
  const { rows } = await sql<Link>`
    select * from chat_link where bot = ${bot.id} and task_code = ${ticket.task_code} and in_group
    order by created_at desc limit 1`.execute(bot.service.sql);
  if (!rows[0]) return;
  const lines = [text, headline(ticket), standing(ticket, language), ticket.events.at(-1)?.reason].filter(Boolean);
  const message_id = await bot.platform.mention?.(user, rows[0].message_id, lines.join('\n'), key);
  if (message_id) await saveLink(bot.service.sql, bot.id, { ...rows[0], message_id, card_seq: null });
}

function heading({ task_code, status }: TicketWithEvents, { notice }: News, language: ChatLanguage): string {
  const words = WORDS[language];
  if (notice) return words.notice[notice.kind] + words.colon + words.cause[notice.cause];
  return task_code.startsWith(REVIEW_CODE_PREFIX) && status === 'submitted' ? words.reviewRequest : words.yourMove;
}
