import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { addJobs, runJobs, transact, type JobKind, type Service } from '@countersign/messaging';
import { newTraceparent } from '@countersign/telemetry';
import type { Callback } from '../callbacks.ts';
import { Bots, type Bot } from './bot.ts';
import { BOTS_MAX } from './bots-api.ts';
import { answerClick } from './click.ts';
import { keepConnections } from './connections.ts';
import { answerMessage, type Progress } from './converse.ts';
import { followFeed } from './feed.ts';
import { spreadNews } from './news.ts';
import type { Listener, Message } from './platform.ts';
import { feedJob, isFirstSight, newsJob, type BotRow, type BotWork } from './store.ts';

/** A sender keeps to one lane, so that a file is stored before the submission that follows it. */
const MESSAGE_LANES = 16;

const messageJob: JobKind<BotWork & { message: Message }, Progress> = { name: 'chat-message' };

export interface Runtime {
  /** Undefined if this bot takes no callbacks. */
  receive(row: BotRow, callback: Callback): Promise<string | object | undefined>;
  /** Keeps a long connection for those of these bots that use one, and ends all others. */
  connect(rows: readonly BotRow[]): Promise<void>;
}

export function startRuntime<Tables>(service: Service<Tables>): Runtime {
  const bots = new Bots(service);

  /** A message is only stored here, which meets the platform's deadline however slow the answer is. */
  async function store(bot: Bot, message: Message): Promise<void> {
    if (!message.addressed && !(message.parentId && message.attachments.length > 0)) return;
    await transact(service, async (unit) => {
      if (!(await isFirstSight(unit.db, bot.id, message.id))) return;
      const lane = String(hash('sha256', message.user, 'buffer').readUInt8() % MESSAGE_LANES);
      const payload = { bot: bot.id, at: Date.now(), message, traceparent: newTraceparent() };
      await addJobs(unit, messageJob, [{ key: `${bot.id} ${message.id}`, lane, payload }]);
      await sql`update chat_bot set heard_at = now() where id = ${bot.id}`.execute(unit.db);
    });
  }

  const listenerOf = (bot: Bot): Listener => ({
    message: (message) => store(bot, message),
    click: (click) => answerClick(bot, click),
  });

  runJobs(service, messageJob, {
    concurrency: MESSAGE_LANES,
    concurrencyPerLane: 1,
    work: (job) => bots.work(job.payload, (bot) => answerMessage(bot, job.payload.message, job)),
  });
  runJobs(service, newsJob, {
    concurrency: 32,
    concurrencyPerLane: 8,
    work: (job) => bots.work(job.payload, (bot) => spreadNews(bot, job)),
  });
  runJobs(service, feedJob, { concurrency: 2 * BOTS_MAX, work: ({ key }) => followFeed(service, key) });
  const connect = keepConnections(service, listenerOf);

  return {
    async receive(row, callback) {
      const bot = await bots.open(row);
      return bot.platform.receive?.(callback, listenerOf(bot));
    },
    connect: async (rows) => connect(await Promise.all(rows.map((row) => bots.open(row)))),
  };
}
