import { z } from 'zod';
import type { CheckResult, Finding, Part, Reply, SendOutcome, SentPart } from '../adapter.ts';
import { bodyOf, errorOf, judge, sendOutcome } from '../common/answer.ts';
import { chatError } from '../common/causes.ts';
import { notAsSent, searchUnlessRefused, takenDown } from '../common/findings.ts';
import { keepReply } from '../platform-http.ts';
import { callSlack, SLACK, type SlackApp } from './api.ts';
import { showsText } from './mrkdwn.ts';

const EVENT_TYPE = 'countersign_post';
const LOOKUP_PAGES_MAX = 5;
/** Slack lets an app post where it may not read. */
const CANNOT_READ = new Set(['permission_missing', 'not_in_chat']);

export interface SlackMessage {
  readonly text: string;
}

export interface SlackBot extends SlackApp {
  readonly channel: string;
}

const Sent = z.object({ ts: z.string().min(1), channel: z.string().optional() });
const Channel = z.object({
  channel: z.object({ is_member: z.boolean().optional(), is_archived: z.boolean().optional() }),
});
const History = z.object({
  messages: z.array(
    z.object({
      ts: z.string(),
      text: z.string().catch(''),
      subtype: z.string().optional(),
      metadata: z
        .object({ event_payload: z.object({ key: z.string() }) })
        .optional()
        .catch(undefined),
    }),
  ),
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

export async function checkBot(bot: SlackBot): Promise<CheckResult> {
  const auth = await callSlack(bot, 'auth.test', { json: {} });
  if (auth.kind !== 'ok') return { ok: false, error: auth.error };
  const unchecked = ['Whether the workspace restricts who may post in the channel.'];
  const scopes = auth.headers['x-oauth-scopes']?.toString().split(/\s*,\s*/);
  if (!scopes) unchecked.push('Which scopes the token has.');
  else if (!scopes.some((scope) => /^chat:write(:|$)/.test(scope))) {
    return { ok: false, error: chatError('permission_missing', 'The Slack token lacks the scope chat:write.') };
  }

  const info = await callSlack(bot, 'conversations.info', { query: { channel: bot.channel } });
  const channel = bodyOf(info, Channel)?.channel;
  if (!channel) {
    const error = errorOf(SLACK, info);
    if (error.code !== 'permission_missing') return { ok: false, error };
    unchecked.push(`Whether the channel exists and the app is in it. ${error.message}`);
  } else if (channel.is_archived) {
    return { ok: false, error: chatError('chat_unavailable', `Slack channel ${bot.channel} is archived.`) };
  } else if (channel.is_member === false && !scopes?.includes('chat:write.public')) {
    return { ok: false, error: chatError('not_in_chat', `The app is not in Slack channel ${bot.channel}.`) };
  }

  // The scope that reading needs depends on the kind of channel, so it is tried.
  const history = await callSlack(bot, 'conversations.history', { query: { channel: bot.channel, limit: '1' } });
  if (history.kind === 'ok') return { ok: true, unchecked };
  const { code, message } = history.error;
  if (code === 'chat_unavailable') return { ok: false, error: history.error };
  if (!CANNOT_READ.has(code))
    return { ok: true, unchecked: [...unchecked, `Whether posts can be read back. ${message}`] };
  const needs = 'the app in the channel, with the scope channels:history or, for a private one, groups:history';
  return { ok: true, unchecked, noReadBack: `${message} Reading posts back needs ${needs}.` };
}

/** Slack has no idempotency key. Ours goes in the metadata, where a look-up finds it. */
export async function sendAsBot({ key, payload }: Part<SlackMessage>, bot: SlackBot): Promise<SendOutcome> {
  const json = {
    channel: bot.channel,
    text: payload.text,
    metadata: { event_type: EVENT_TYPE, event_payload: { key } },
  };
  return sendOutcome(await callSlack(bot, 'chat.postMessage', { json }));
}

export async function confirmAsBot(part: SentPart<SlackMessage>, bot: SlackBot): Promise<Finding> {
  const answer = part.reply && judge(SLACK, part.reply);
  const sent = bodyOf(answer, Sent);
  if (sent) return readBack(sent.ts, part, { ...bot, channel: sent.channel ?? bot.channel }, part.reply);
  if (part.platformId) return readBack(part.platformId, part, bot);
  return searchUnlessRefused(SLACK, answer, part.sentAt, (since) => search(since, part, bot));
}

async function readBack(
  ts: string,
  part: SentPart<SlackMessage>,
  bot: SlackBot,
  acknowledgement?: Reply,
): Promise<Finding> {
  const query = {
    channel: bot.channel,
    latest: ts,
    oldest: ts,
    inclusive: 'true',
    limit: '1',
    include_all_metadata: 'true',
  };
  const answer = await callSlack(bot, 'conversations.history', { query });
  const history = bodyOf(answer, History);
  const url = permalink(bot, ts);
  if (!history || answer.kind !== 'ok') {
    const error = errorOf(SLACK, answer);
    return acknowledgement && CANNOT_READ.has(error.code)
      ? { kind: 'proven', proof: 'acknowledged', platformId: ts, url, record: acknowledgement }
      : { kind: 'pending', platformId: part.platformId, error };
  }
  const record = answer.reply;
  const stored = history.messages.find((message) => message.ts === ts);
  // Only a proven finding gives a `platformId`, so a part that has one was in the channel before.
  if (!stored && !part.platformId) return { kind: 'pending' };
  if (!stored || stored.subtype === 'tombstone') return takenDown(`Slack message ${ts} was deleted.`, record);
  if (!showsText(stored.text, part.payload.text)) return notAsSent(`Slack message ${ts}`, record);
  return { kind: 'proven', proof: 'read_back', platformId: ts, url, record };
}

async function search(oldest: string, part: SentPart<SlackMessage>, bot: SlackBot): Promise<Finding | undefined> {
  let cursor: string | undefined;
  for (let pages = 0; pages < LOOKUP_PAGES_MAX; pages += 1) {
    const query = { channel: bot.channel, oldest, limit: '200', include_all_metadata: 'true', cursor };
    const answer = await callSlack(bot, 'conversations.history', { query });
    const history = bodyOf(answer, History);
    if (!history) return { kind: 'pending', error: errorOf(SLACK, answer) };
    const found = history.messages.find(
      ({ metadata, text }) => metadata?.event_payload.key === part.key && showsText(text, part.payload.text),
    );
    if (found) {
      // The evidence holds none of the channel's other messages, and costs no second call: some apps get one a minute.
      const record = keepReply({ status: 200, body: JSON.stringify(found) }, [bot.token]);
      return { kind: 'proven', proof: 'read_back', platformId: found.ts, url: permalink(bot, found.ts), record };
    }
    cursor = history.response_metadata?.next_cursor;
    if (!cursor) break;
  }
  return undefined;
}

function permalink({ channel }: SlackBot, ts: string): string {
  return `https://slack.com/archives/${channel}/p${ts.replace('.', '')}`;
}
