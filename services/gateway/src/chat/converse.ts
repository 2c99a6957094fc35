import { sql } from 'kysely';
import { getInbox, listTasks, Refusal, sendCommands, type ChatLanguage, type Command } from '@countersign/contracts';
import { call, isOutage, type Job } from '@countersign/messaging';
import { redeem } from './bindings.ts';
import { findTicket, identify, type Bot } from './bot.ts';
import { trackCard } from './cards.ts';
import { describeList, describeRefusal, standing } from './describe.ts';
import { holdFiles, releaseFiles } from './files.ts';
import { parse, type Assignment, type Move, type Parsed } from './parse.ts';
import { planAssignment, planMove, type Turn } from './plan.ts';
import { PlatformFailure, type Message } from './platform.ts';
import { linkedTicket, saveLink, type BotWork } from './store.ts';
import { WORDS } from './words.ts';

const LISTED_MAX = 40;

interface Reply {
  readonly language: ChatLanguage;
  /** Without one, the reply is the ticket itself. */
  readonly text?: string;
  readonly task_code?: string;
}

/** Each is saved before it is sent, so that a second try sends the same: one message mints one code. */
export interface Progress {
  readonly commands?: Command[];
  readonly reply?: Reply;
}

type MessageJob = Job<BotWork, Progress>;

/** Says whether there was a reply. */
export async function answerMessage(bot: Bot, message: Message, job: MessageJob): Promise<boolean> {
  const reply = job.progress?.reply ?? (await decide(bot, message, job));
  if (!reply) return false;
  if (!job.progress?.reply) await job.save({ reply });
  const { language, text, task_code } = reply;
  const ticket = task_code && !text ? await findTicket(bot, task_code) : undefined;
  const message_id = await bot.platform.reply(message, { language, text, ticket }, job.key);
  if (!message_id || !task_code) return true;
  await trackCard(bot, { message_id, task_code, language, in_group: message.inGroup, card_seq: ticket?.seq ?? null });
  return true;
}

/** Undefined where the bot keeps quiet: at talk that is not for it, and at bots, which might answer back for ever. */
async function decide(bot: Bot, message: Message, job: MessageJob): Promise<Reply | undefined> {
  const db = bot.service.sql;
  const { user } = message;
  const [about, who] = await Promise.all([linkedTicket(db, bot.id, message.parentId), identify(bot, user)]);
  const request = parse(message.addressed ? message.text : '', about);
  const language = request.language ?? who?.binding.language ?? bot.language;
  const words = WORDS[language];
  if (!message.addressed) {
    const ticket = who && about ? await findTicket(bot, about) : undefined;
    if (!ticket?.executor || ticket.executor !== who?.caller.id) return undefined;
  }
  if (message.fromBot && (!who || request.kind === 'unclear' || request.kind === 'bind')) return undefined;
  if (request.kind === 'bind') {
    const actor = await redeem(db, bot.id, message, request.code);
    return { language, text: actor ? words.bound(actor) : words.badCode };
  }
  if (!who) return { language, text: request.kind === 'help' && request.language ? words.help : words.stranger(user) };
  if (request.language && request.language !== who.binding.language) {
    await sql`update chat_binding set language = ${language} where bot = ${bot.id} and user_id = ${user}`.execute(db);
  }

  try {
    const said = await obey({ bot, message, user, caller: who.caller, language, about }, request, job);
    return said && { language, ...said };
  } catch (error) {
    if (error instanceof PlatformFailure && error.reason.class !== 'retry')
      return { language, text: words.noFile(error.message) };
    if (error instanceof Refusal && error.status < 500 && !isOutage(error))
      return { language, text: words.refused(error) };
    throw error;
  }
}

async function obey(turn: Turn, request: Parsed, job: MessageJob): Promise<Omit<Reply, 'language'> | undefined> {
  const { bot, message, caller, language, about } = turn;
  const words = WORDS[language];
  switch (request.kind) {
    case 'assign':
    case 'move':
      return change(turn, request, job);
    case 'list':
    case 'mine': {
      const page =
        request.kind === 'list'
          ? await call(bot.service, listTasks, { query: { open: true, limit: LISTED_MAX } }, { caller })
          : await call(bot.service, getInbox, { query: { limit: LISTED_MAX } }, { caller });
      return { text: describeList(page, language) || words.empty[request.kind] };
    }
    case 'status':
      return (await findTicket(bot, request.code))
        ? { task_code: request.code }
        : { text: words.notFound(request.code) };
    default:
      if (message.attachments.length > 0) {
        const names = await holdFiles(bot, turn, message.attachments, about);
        return { text: words.held(names.join(', '), about), task_code: about };
      }
      if (message.fromBot) return undefined;
      return { text: request.kind === 'unclear' ? words.unclear[request.lack] : words.help };
  }
}

async function change(turn: Turn, request: Assignment | Move, job: MessageJob): Promise<Omit<Reply, 'language'>> {
  const { bot, message, user, caller, language } = turn;
  const plan =
    job.progress?.commands ??
    (await (request.kind === 'assign' ? planAssignment(turn, request) : planMove(turn, request)));
  if (typeof plan === 'string') return { text: plan };
  await job.save({ commands: plan });
  const { task_code } = plan[0] as Command;
  // First, so that whoever follows the feed finds where the ticket is talked about.
  await saveLink(bot.service.sql, bot.id, {
    message_id: message.id,
    task_code,
    language,
    in_group: message.inGroup,
    card_seq: null,
  });
  const { traceparent } = job.payload;
  const answers = await call(bot.service, sendCommands, { body: plan }, { caller, traceparent });
  const error = answers.find((answer) => answer.error)?.error;
  if (request.kind === 'assign') {
    if (error) return { text: describeRefusal(error, language) };
    // Another interface took the code in the moment since it was minted.
    return answers[0]?.differs?.length ? change(turn, request, { ...job, progress: undefined }) : { task_code };
  }
  const ticket = await findTicket(bot, task_code);
  if (error) return { task_code, text: describeRefusal(error, language, ticket) };
  if (request.action === 'submit') await releaseFiles(bot, user, task_code);
  return { task_code, text: ticket && `${task_code} ${standing(ticket, language)}` };
}
