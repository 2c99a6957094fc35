import { sql } from 'kysely';
import { addJobs, DONE, transact, type JobOutcome, type Service } from '@countersign/messaging';
import { nextPage } from '../events/next-page.ts';
import { findBot, newsJob, type Link, type News } from './store.ts';
import { awaitsSomeone, mayFreeOthers } from './turns.ts';

/** Turns a page of the feed into jobs. They commit with the bot's new position, so each event makes one at most. */
export async function followFeed<Tables>(service: Service<Tables>, id: string): Promise<JobOutcome<never, undefined>> {
  const bot = await findBot(service.sql, id);
  if (!bot?.enabled) return DONE;
  const page = await nextPage(service, bot.position);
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
        if (!carded.has(task_code) && !awaitsSomeone(event) && !mayFreeOthers(event)) continue;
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
