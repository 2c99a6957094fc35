import { z } from 'zod';
import type { ChannelAdapter, ChannelContext, CheckResult, Finding, Post, Prepared, SentPart } from '../adapter.ts';
import { bodyOf, errorOf, isPassing, parseJson, sendOutcome } from '../common/answer.ts';
import { chatError } from '../common/causes.ts';
import { findingFromReply } from '../common/findings.ts';
import { referenceLine } from '../common/reference.ts';
import { PLAIN_TEXT, utf8Bytes } from '../markdown/dialect.ts';
import { renderMessages, underHeading } from '../markdown/messages.ts';
import { callWecom, WECOM } from './api.ts';
import { EVERYONE, recipientsOf, usersOf, WecomAppConfig, type Recipient } from './app-config.ts';
import { WECOM_MARKDOWN } from './markdown.ts';

/** WeCom cuts longer content without saying so. */
const CONTENT_BYTES_MAX = 2048;
const SENDS_MAX = 100;
/** The longest that WeCom allows. */
const DUPLICATE_CHECK_SECONDS = 4 * 3600;

/** One message to one recipient, so that each has its own proof and a resend reaches only those without one. */
interface Message {
  readonly to: Recipient;
  readonly msgtype: 'text' | 'markdown';
  readonly content: string;
}

const Ids = z
  .string()
  .catch('')
  .transform((ids) => ids.toLowerCase().split('|').filter(Boolean));
const Sent = z.object({
  msgid: z.string().optional().catch(undefined),
  invaliduser: Ids,
  invalidparty: Ids,
  invalidtag: Ids,
  unlicenseduser: Ids,
});
const Agent = z.object({
  close: z.number().optional(),
  allow_userinfos: z.object({ user: z.array(z.object({ userid: z.string() })) }).catch({ user: [] }),
});

export const wecomApp: ChannelAdapter<WecomAppConfig, Message> = {
  kind: 'wecom_app',
  config: WecomAppConfig,
  secretFields: ['secret'],
  limits: ({ base_url, corp_id, agent_id }) => ({
    bestProof: 'acknowledged',
    // Past these, WeCom drops a person's messages and still answers OK. Any send may be to the same person.
    sendRates: [
      { count: 30, perMs: 60_000 },
      { count: 1000, perMs: 3_600_000 },
    ],
    confirmRates: [],
    countedBy: { sends: [base_url, corp_id, Number(agent_id)] },
    resendWindowMs: (DUPLICATE_CHECK_SECONDS - 600) * 1000,
    seesTakedown: false,
  }),
  check,
  render,

  async send({ key, payload: { to, msgtype, content } }, context) {
    const json = {
      [to.field]: to.id,
      msgtype,
      agentid: Number(context.config.agent_id),
      // WeCom drops a repeat of the same bytes; the reference keeps two runs with one text apart.
      [msgtype]: { content: withReference(content, key) },
      enable_duplicate_check: 1,
      duplicate_check_interval: DUPLICATE_CHECK_SECONDS,
    };
    const answer = await callWecom(context, 'message/send', { json });
    // One bad recipient must not stop the sends to the others; `confirm` reports it.
    if (answer.kind === 'refused' && answer.error.code === 'recipient_invalid' && answer.reply) {
      return { kind: 'answered', reply: answer.reply };
    }
    return sendOutcome(answer);
  },

  confirm: async (part) => judgeDelivery(part),
};

async function check(context: ChannelContext<WecomAppConfig>): Promise<CheckResult> {
  const { config } = context;
  // A token alone may be had from an address that is not trusted.
  const answer = await callWecom(context, 'agent/get', { query: { agentid: String(config.agent_id) } });
  const agent = bodyOf(answer, Agent);
  if (!agent) return { ok: false, error: errorOf(WECOM, answer) };
  if (agent.close === 1) return { ok: false, error: chatError('app_disabled', 'The WeCom app is disabled.') };

  const unchecked = ['Whether each recipient holds an API licence: WeCom says so only on a send.'];
  if (config.to_party || config.to_tag) unchecked.push('Whether the app can see the department or tag.');
  const visible = new Set([EVERYONE, ...agent.allow_userinfos.user.map(({ userid }) => userid.toLowerCase())]);
  for (const userid of usersOf(config).filter((id) => !visible.has(id.toLowerCase()))) {
    const user = await callWecom(context, 'user/get', { query: { userid } });
    if (user.kind === 'ok') continue;
    if (isPassing(user) || user.error.code === 'recipient_invalid') {
      return { ok: false, error: { ...user.error, message: `Could not find user ${userid}. ${user.error.message}` } };
    }
    unchecked.push(`Whether the app can see user ${userid}. ${user.error.message}`);
  }
  return { ok: true, unchecked };
}

function render(post: Post, config: WecomAppConfig): Prepared<Message[]> {
  const { msgtype = 'text' } = config;
  const dialect = msgtype === 'text' ? PLAIN_TEXT : WECOM_MARKDOWN;
  const contents = renderMessages<string>(post, {
    dialect,
    sizeMax: CONTENT_BYTES_MAX,
    build: (heading, body) => underHeading(dialect, heading, body),
    sizeOf: (content) => utf8Bytes(withReference(content, '')),
  });
  if (!contents.ok) return contents;
  const recipients = recipientsOf(config);
  if (contents.payload.length * recipients.length > SENDS_MAX) {
    const message = `${contents.payload.length} messages to each of ${recipients.length} people are more than ${SENDS_MAX} sends.`;
    return {
      ok: false,
      error: { ...chatError('content_too_long', message), whatToDo: 'Shorten the post, or send it to a tag.' },
    };
  }
  return {
    ok: true,
    payload: contents.payload.flatMap((content) => recipients.map((to) => ({ to, msgtype, content }))),
  };
}

function withReference(content: string, key: string): string {
  return `${content}\n\n${referenceLine(key)}`;
}

/** `errcode` 0 means only that somebody was reached; those who were not are listed beside it. */
function judgeDelivery({ payload: { to }, reply }: SentPart<Message>): Finding {
  const name = { touser: to.id, toparty: `department ${to.id}`, totag: `tag ${to.id}` }[to.field];
  const finding = findingFromReply(WECOM, reply);
  if (finding.kind === 'failed')
    return { ...finding, error: { ...finding.error, message: `To ${name}: ${finding.error.message}` } };
  if (finding.kind !== 'proven') return finding;

  const { record } = finding;
  const sent = Sent.parse(parseJson(record.body));
  const missedPeople = [...sent.invaliduser, ...sent.unlicenseduser];
  const missed = { touser: missedPeople, toparty: sent.invalidparty, totag: sent.invalidtag }[to.field];
  if (missed.includes(to.id.toLowerCase())) {
    const why = sent.unlicenseduser.includes(to.id.toLowerCase())
      ? 'no API licence'
      : 'unknown, or outside the app’s visible range';
    return {
      kind: 'failed',
      error: chatError('recipient_invalid', `WeCom did not deliver to ${name}: ${why}.`),
      mayBeLive: false,
      record,
    };
  }
  const isGroup = to.field !== 'touser' || to.id === EVERYONE;
  if (isGroup && missedPeople.length > 0) {
    const error = {
      ...chatError('recipient_invalid', `WeCom delivered to ${name}, except to ${missedPeople.join(', ')}.`),
      whatToDo:
        'Give them a licence and tell them directly, then answer "it arrived". Sending again would go to the whole group.',
    };
    return { kind: 'failed', error, mayBeLive: true, record };
  }
  return { ...finding, platformId: sent.msgid };
}
