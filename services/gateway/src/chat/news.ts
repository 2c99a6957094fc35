import { sql } from 'kysely';
import { findActor, REVIEW_CODE_PREFIX, RUN_CODE_PREFIX } from '@countersign/contracts';
import type { ChatLanguage, TicketEvent, TicketStatus, TicketWithEvents } from '@countersign/contracts';
import { addJobs, call, transact, type Job, type JobOutcome, type Service } from '@countersign/messaging';
import { nextPage } from '../webhooks/follow.ts';
import { findTicket, type Bot } from './bot.ts';
import { refreshCards, trackCard } from './cards.ts';
import { headline, standing } from './describe.ts';
import { findBot, newsJob, saveLink, type BindingRow, type Link, type News } from './store.ts';
import { WORDS } from './words.ts';

const AWAITS_SOMEONE: readonly TicketStatus[] = ['dispatched', 'submitted', 'returned', 'blocked'];
/** In its other states, a run waits for a service. */
const RUN_AWAITS_SOMEONE: readonly TicketStatus[] = ['returned', 'blocked'];

const awaitsSomeone = ({ task_code, to_status }: TicketEvent): boolean =>
  (task_code.startsWith(RUN_CODE_PREFIX) ? RUN_AWAITS_SOMEONE : AWAITS_SOMEONE).includes(to_status);

/** Turns a page of the feed into jobs. They commit with the bot's new position, so each event makes one at most. */
export async function followFeed<Tables>(service: Service<Tables>, id: string): Promise<JobOutcome<never, undefined>> {
  const bot = await findBot(service.sql, id);
  if (!bot?.enabled) return { kind: 'done', result: undefined };
  const page = await nextPage(service, { position: bot.position, filter: {} });
  if (page && page.next_cursor !== String(bot.position)) {
    await transact(service, async (unit) => {
      const { numAffectedRows } = await sql`
        update chat_bot set position = ${Number(page.next_cursor)} where id = ${id} and position = ${bot.position}`.execute(
        unit.db,
      );
      if (!numAffectedRows) return;
      const { rows } = await sql<Link>`
        select distinct task_code from chat_link
        where bot = ${id} and task_code = any(${page.items.map(({ subject }) => subject)}) and card_seq is not null`.execute(
        unit.db,
      );
      const carded = new Set(rows.map(({ task_code }) => task_code));
      const news = new Map<string, News>();
      for (const { data: event, traceparent } of page.items) {
        const { task_code } = event;
        if (!carded.has(task_code) && !awaitsSomeone(event)) continue;
        const seqs = [...(news.get(task_code)?.seqs ?? []), event.seq];
        news.set(task_code, { bot: id, at: Date.now(), task_code, seqs, traceparent });
      }
      const jobs = Array.from(news.values(), (payload) => ({
        key: `${id} ${payload.seqs[0]} ${payload.task_code}`,
        lane: id,
        payload,
      }));
      await addJobs(unit, newsJob, jobs);
    });
  }
  return { kind: 'again', at: new Date() };
}

/** Updates a ticket's cards and tells whom it concerns. A failure of either does not hold up the other. */
export async function spreadNews(bot: Bot, job: Job<News, string[]>): Promise<void> {
  const ticket = await findTicket(bot, job.payload.task_code);
  if (!ticket) return;
  const recipient = recipientOf(ticket, job.payload);
  const results = await Promise.allSettled([refreshCards(bot, ticket), recipient && tell(bot, recipient, ticket, job)]);
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Nobody is told of their own move, or of one that is over. */
function recipientOf(ticket: TicketWithEvents, { seqs, notice }: News): string | undefined {
  const { events, status, owner_id } = ticket;
  if (notice) return notice.status === status && notice.owner_id === owner_id ? notice.recipient : undefined;
  const role = status === 'submitted' ? 'acceptor' : 'executor';
  const handover = events.findLast(
    (event) => event.from_status !== event.to_status || event.changes?.[role] === owner_id,
  );
  if (!handover || !seqs.includes(handover.seq) || !awaitsSomeone(handover) || handover.actor === owner_id)
    return undefined;
  return owner_id ?? undefined;
}

async function tell(bot: Bot, actor: string, ticket: TicketWithEvents, job: Job<News, string[]>): Promise<void> {
  const { service, platform } = bot;
  const { task_code } = ticket;
  const { rows: bindings } =
    await sql<BindingRow>`select * from chat_binding where bot = ${bot.id} and actor = ${actor}`.execute(service.sql);
  const recipient = bindings.length > 0 ? await call(service, findActor, { id: actor }) : null;
  if (!recipient) return;
  const told = [...(job.progress ?? [])];
  for (const { user_id, language: own } of bindings.filter((binding) => !told.includes(binding.user_id))) {
    const language = own ?? bot.language;
    const text = heading(ticket, job.payload, language);
    const key = `${job.key} ${user_id}`;
    let message_id: string | undefined;
    if (recipient.kind === 'human') message_id = await platform.tell?.(user_id, { language, text, ticket }, key);
    else await callInGroup(bot, user_id, ticket, { language, text, key });
    told.push(user_id);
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
