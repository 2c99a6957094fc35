import { z } from 'zod';
import type { ChannelAdapter, ChannelLimits, CheckResult, Finding, Reply } from '../adapter.ts';
import { bodyOf, sendOutcome } from '../common/answer.ts';
import { callWechat, issueToken, judgeReply, whyNot, type WechatContext } from './api.ts';
import { renderArticle, type Article } from './article.ts';
import { jobName, readWechatCallback } from './callback.ts';
import { failed } from './causes.ts';
import { WechatConfig } from './config.ts';
import { prepareArticle, SavedDraft, saveDraft } from './draft.ts';
import { loadUploaded } from './images.ts';
import { confirmMassSend, massSend, massSendIdOf } from './mass-send.ts';
import { confirmPublish, publishIdOf } from './publish.ts';

/** Of a new account's 100 polls a day, some are left for its other users. */
const POLLS = [{ count: 90, perMs: 86_400_000 }];

const Counted = z.object({ total_count: z.int() });

export const wechatOfficialAccount: ChannelAdapter<WechatConfig, Article> = {
  kind: 'wechat_mp',
  config: WechatConfig,
  secretFields: ['secret', 'callback_token', 'encoding_aes_key'],
  limits,
  check,
  // An article is public, and a mass send uses up the day's or the month's.
  forTest: (config) => ({ ...config, mode: 'draft' }),
  render: renderArticle,
  prepare: prepareArticle,

  async send(part, context) {
    const { draft } = part.payload;
    if (!draft) return sendOutcome(await saveDraft(part, context));
    if (draft.route === 'mass_send') return massSend(part.key, draft, context);
    const outcome = sendOutcome(await callWechat(context, 'freepublish/submit', { media_id: draft.id }));
    // A draft that was there a moment ago has been used up, perhaps by publishing it.
    const isUsedUp = outcome.kind === 'refused' && outcome.error.code === 'media_unknown';
    return isUsedUp ? { kind: 'unknown', error: outcome.error } : outcome;
  },

  async confirm(part, context) {
    const { draft, title } = part.payload;
    if (!draft) return context.config.mode === 'draft' ? judgeDraft(title, part.reply) : withoutRecord(title);
    return draft.route === 'mass_send' ? confirmMassSend(part, context) : confirmPublish(part, draft, context);
  },

  readCallback: readWechatCallback,

  platformIdOf({ payload: { draft }, reply }) {
    const id = draft?.route === 'mass_send' ? massSendIdOf(reply) : publishIdOf(reply);
    return draft && id && jobName(draft.route, id);
  },
};

function limits({ mode, callback_token, base_url, app_id }: WechatConfig): ChannelLimits {
  const account = [base_url, app_id];
  const countedBy = { sends: account, lookUps: account };
  // WeChat remembers a mass send's key for a day, but may name a spent draft or quota first, which would
  // pass for "nothing went out". So not even a mass send is repeated without a person's word.
  const shared = { sendRates: [{ count: 60, perMs: 60_000 }], countedBy, resendWindowMs: 0 };
  if (mode === 'draft') return { ...shared, bestProof: 'attested', confirmRates: [], seesTakedown: false };
  const bestProof = mode !== 'mass_send' ? 'read_back' : callback_token ? 'acknowledged' : 'bare_ok';
  return { ...shared, bestProof, confirmRates: POLLS, seesTakedown: true };
}

async function check(context: WechatContext): Promise<CheckResult> {
  const { mode = 'publish', cover, callback_token } = context.config;
  // A remembered token would hide, for two hours, that this host has left the allow-list.
  const issued = await issueToken(context);
  if ('error' in issued) return { ok: false, error: issued.error };

  const unchecked = callback_token ? ['Whether WeChat’s callbacks reach this server.'] : [];
  // Accounts that may not publish may not mass-send either, and there is no other probe for that.
  const answer = await (mode === 'draft'
    ? callWechat(context, 'draft/count')
    : callWechat(context, 'freepublish/batchget', { offset: 0, count: 1, no_content: 1 }));
  if (!bodyOf(answer, Counted)) {
    const error = whyNot(answer);
    if (error.class !== 'quota') return { ok: false, error };
    unchecked.push('Whether the account has the permission: today’s quota for asking is spent.');
  }
  if (mode === 'mass_send') unchecked.push('Whether the account has accepted the mass-send terms, and has sends left.');
  const image = cover === undefined ? undefined : await loadUploaded(context, cover);
  return image && !image.ok ? image : { ok: true, unchecked };
}

/** As after a restore: an article is told from its namesakes by its draft, of which nothing is known. */
function withoutRecord(title: string): Finding {
  const message = `Nothing is recorded of the draft of “${title}”, so the article cannot be looked up.`;
  return failed('no_reply', message, true);
}

/** These accounts may not even list their articles, so only a person can say that the draft went out. */
function judgeDraft(title: string, record: Reply | undefined): Finding {
  const answer = record && judgeReply(record);
  if (answer && !bodyOf(answer, SavedDraft)) {
    return { kind: 'failed', error: whyNot(answer), mayBeLive: answer.kind !== 'refused', record };
  }
  return record
    ? failed('awaiting_attestation', `“${title}” is saved as a draft, and no reader has it yet.`, true, record)
    : failed('no_reply', `WeChat’s reply was lost. If “${title}” is among the drafts, publish it.`, true);
}
