import { z } from 'zod';
import type { Finding, Reply, SendOutcome, SentPart } from '../adapter.ts';
import { bodyOf, parseJson, sendOutcome } from '../common/answer.ts';
import { callWechat, errcodeOf, JobId, judgeReply, whyNot, type WechatContext } from './api.ts';
import type { Article, Draft } from './article.ts';
import { latestEvent, MassSendEvent } from './callback.ts';
import { failed, wechatError } from './causes.ts';

const AWAITING_ADMIN = ['89504', '89505'];
/** Refusals which say that a send under this key exists: accepted, too soon repeated, or awaiting the admin. */
const ALREADY_THERE = new Set(['45065', '45066', ...AWAITING_ADMIN]);
const SUCCEEDED = /^send ?success$/i;

/** Why a mass send ended with `err(N)`. */
const REASONS: Readonly<Record<string, string>> = {
  10001: 'advertising',
  20001: 'politics',
  20002: 'sexual content',
  20004: 'social content',
  20006: 'crime',
  20008: 'fraud',
  20013: 'copyright',
  21000: 'other content',
  22000: 'cross-promotion',
  30002: 'a reprint that is not allowed',
  30003: 'a reprint',
  40001: 'the admin refused',
  40002: 'the admin did not answer in time',
};

const Queued = z.object({ msg_id: JobId });
const Progress = z.object({ msg_status: z.string() });

export function massSendIdOf(reply: Reply | undefined): string | undefined {
  return reply && Queued.safeParse(parseJson(reply.body)).data?.msg_id;
}

export async function massSend(key: string, draft: Draft, context: WechatContext): Promise<SendOutcome> {
  const { tag_id } = context.config;
  const answer = await callWechat(context, 'message/mass/sendall', {
    filter: { is_to_all: tag_id === undefined, tag_id },
    msgtype: 'mpnews',
    mpnews: { media_id: draft.id },
    send_ignore_reprint: 0,
    clientmsgid: key,
  });
  if (answer.kind !== 'refused' || !answer.reply || !ALREADY_THERE.has(errcodeOf(answer) ?? '')) {
    return sendOutcome(answer);
  }
  return massSendIdOf(answer.reply) ? { kind: 'answered', reply: answer.reply } : { ...answer, kind: 'unknown' };
}

/** Only the callback counts readers. A send that reached nobody "succeeds" too, so the count is awaited where it can come. */
export async function confirmMassSend(part: SentPart<Article>, context: WechatContext): Promise<Finding> {
  const { reply, unclearReply } = part;
  const id = massSendIdOf(reply);
  if (!id) {
    if (unclearReply && AWAITING_ADMIN.includes(errcodeOf({ reply: unclearReply }) ?? '')) {
      const message = 'The mass send waits up to 30 minutes for the account’s admin, and WeChat gave no id to follow.';
      const error = {
        ...wechatError('awaiting_admin', message),
        whatToDo: 'Ask the admin to approve it in WeChat, then answer "it arrived".',
      };
      return { kind: 'failed', error, mayBeLive: true, record: unclearReply };
    }
    if (!reply) return failed('no_reply', 'WeChat’s reply was lost, and it lists no mass sends.', true);
    const answer = judgeReply(reply);
    const mayBeLive = answer.kind !== 'refused' || ALREADY_THERE.has(errcodeOf(answer) ?? '');
    return { kind: 'failed', error: whyNot(answer), mayBeLive, record: reply };
  }

  const latest = latestEvent(part.callbacks, MassSendEvent);
  const pushed = latest?.msg_id === id ? latest : undefined;
  const pushedRecord = { status: 200, body: JSON.stringify(pushed ?? null) };
  // What a plain callback says may be forged, so it never shows that nothing went out.
  if (pushed && !SUCCEEDED.test(pushed.status)) {
    const why = REASONS[/\d+/.exec(pushed.status)?.[0] ?? ''];
    const message = `The mass send ended with ${pushed.status}${why ? `: ${why}` : ''}.`;
    return failed('mass_send_failed', message, !pushed.signed || (pushed.sent ?? 0) > 0, pushedRecord);
  }
  if (pushed && !pushed.sent) {
    const message = 'WeChat calls the mass send a success, but names no follower who got it.';
    return failed('nobody_reached', message, true, pushedRecord);
  }

  const answer = await callWechat(context, 'message/mass/get', { msg_id: id });
  const status = bodyOf(answer, Progress)?.msg_status;
  const { reply: record } = answer;
  if (status === 'DELETE') return failed('post_taken_down', 'The mass send was deleted.', true, record);
  if (status === 'SEND_FAIL')
    return failed('mass_send_failed', 'WeChat says that the mass send failed.', false, record);
  const proven = { kind: 'proven', proof: 'acknowledged', platformId: id } as const;
  if (pushed && (pushed.signed || status === 'SEND_SUCCESS'))
    return { ...proven, url: pushed.url, record: pushedRecord };
  if (!status || !record) return { kind: 'pending', error: whyNot(answer) };
  if (status !== 'SEND_SUCCESS') return { kind: 'pending' };
  if (!context.config.callback_token) return { ...proven, record };
  const message = 'WeChat calls the mass send a success, but has not pushed how many followers got it.';
  return { kind: 'pending', error: wechatError('awaiting_callback', message) };
}
