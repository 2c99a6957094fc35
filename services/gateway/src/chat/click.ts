import { sendCommands } from '@countersign/contracts';
import { call } from '@countersign/messaging';
import { findTicket, identify, type Bot } from './bot.ts';
import { describeRefusal, standing } from './describe.ts';
import type { Click, ClickOutcome } from './platform.ts';
import { WORDS } from './words.ts';

/** Feishu waits three seconds, and never repeats a click. */
const ANSWER_WITHIN_MS = 2000;

/** A slow move goes on after the answer, and its card then changes like any other. */
export function answerClick(bot: Bot, click: Click): Promise<ClickOutcome> {
  const { language } = click;
  const unsure: ClickOutcome = { language, tone: 'info', text: WORDS[language].working };
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ANSWER_WITHIN_MS, unsure);
    apply(bot, click)
      .then(resolve, (err: unknown) => {
        bot.service.log.error({ err, bot: bot.id, task_code: click.task_code }, 'A click on a card failed');
        resolve(unsure);
      })
      .finally(() => clearTimeout(timer));
  });
}

/** Anyone who sees a card can press it, so the ledger judges the person, and the `seq` that the card showed. */
async function apply(bot: Bot, { id, user, task_code, seq, action, reason, language }: Click): Promise<ClickOutcome> {
  const who = await identify(bot, user);
  if (!who) return { language, tone: 'error', text: WORDS[language].stranger(user) };
  const receipt = { type: 'receipt', task_code, receipt_id: id, action, reason, expected_seq: seq };
  const [answer] = await call(bot.service, sendCommands, { body: [receipt] }, { caller: who.caller });
  const ticket = await findTicket(bot, task_code);
  if (!ticket) return { language, tone: 'error', text: WORDS[language].notFound(task_code) };
  if (answer?.error) return { language, ticket, tone: 'error', text: describeRefusal(answer.error, language, ticket) };
  return { language, ticket, tone: 'success', text: standing(ticket, language) };
}
