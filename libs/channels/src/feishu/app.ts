import { z } from 'zod';
import type { ChannelAdapter, ChannelContext, Finding, Part, SentPart } from '../adapter.ts';
import { bodyOf, errorOf, judge, sendOutcome } from '../common/answer.ts';
import { notAsSent, searchUnlessRefused, takenDown } from '../common/findings.ts';
import { referenceLine } from '../common/reference.ts';
import { jsonBytes } from '../markdown/dialect.ts';
import { renderMessages } from '../markdown/messages.ts';
import { callFeishu, FEISHU } from './api.ts';
import { checkFeishuApp } from './app-check.ts';
import { FeishuAppConfig } from './app-config.ts';
import { richText, richTextDialect, wordsOf, type RichText } from './rich-text.ts';

/** The limit is 30 KB for the request, and Feishu counts styles as more than their bytes. */
const CONTENT_BYTES_MAX = 24_000;
/** Feishu honours a `uuid` for an hour; the rest is for clocks and a slow request. */
const RESEND_WINDOW_MS = 55 * 60_000;
const LOOKUP_PAGES_MAX = 10;

// `content` is JSON inside a JSON string, so it is escaped twice.
const DIALECT = richTextDialect({ styled: true, measure: jsonBytes });

type Context = ChannelContext<FeishuAppConfig>;

/** The chat is part of the message, so that it is looked for where it went even after the channel is edited. */
interface Message {
  readonly chatId: string;
  readonly post: RichText;
}

const Sent = z.object({ data: z.object({ message_id: z.string().min(1) }) });
const Stored = z.object({
  message_id: z.string(),
  chat_id: z.string().optional(),
  deleted: z.boolean().optional(),
  sender: z.object({ id: z.string().optional() }).optional(),
  body: z.object({ content: z.string().optional() }).optional(),
});
type Stored = z.infer<typeof Stored>;
const Page = z.object({
  data: z.object({
    items: z.array(Stored).nullish(),
    has_more: z.boolean().optional(),
    page_token: z.string().optional(),
  }),
});

export const feishuApp: ChannelAdapter<FeishuAppConfig, Message> = {
  kind: 'feishu_app',
  config: FeishuAppConfig,
  secretFields: ['app_secret'],
  limits: ({ base_url, app_id, chat_id }) => ({
    bestProof: 'read_back',
    sendRates: [{ count: 5, perMs: 1000 }],
    confirmRates: [{ count: 15, perMs: 1000 }],
    countedBy: { sends: [base_url, chat_id], lookUps: [base_url, app_id] },
    resendWindowMs: RESEND_WINDOW_MS,
    seesTakedown: true,
  }),
  check: checkFeishuApp,

  render: (post, { chat_id }) =>
    renderMessages<Message>(post, {
      dialect: DIALECT,
      sizeMax: CONTENT_BYTES_MAX,
      build: (heading, body) => ({ chatId: chat_id, post: richText(heading, body) }),
      sizeOf: (payload) => jsonBytes(contentOf({ key: '', payload })),
    }),

  async send(part, context) {
    const json = { receive_id: part.payload.chatId, msg_type: 'post', content: contentOf(part), uuid: part.key };
    return sendOutcome(await callFeishu(context, 'im/v1/messages', { query: { receive_id_type: 'chat_id' }, json }));
  },

  async confirm(part, context) {
    const answer = part.reply && judge(FEISHU, part.reply);
    const messageId = bodyOf(answer, Sent)?.data.message_id ?? part.platformId;
    if (messageId) return readBack(messageId, part, context);
    return searchUnlessRefused(FEISHU, answer, part.sentAt, (since) => search(since, part, context));
  },
};

/** Listed messages do not show their `uuid`, so a reference in the text is what a look-up goes by. */
function contentOf({ key, payload: { post } }: Part<Message>): string {
  return JSON.stringify({
    zh_cn: { ...post, content: [...post.content, [{ tag: 'text', text: referenceLine(key) }]] },
  });
}

function isOurs(stored: Stored, part: Part<Message>, { app_id }: FeishuAppConfig): boolean {
  return (
    stored.chat_id === part.payload.chatId &&
    stored.sender?.id === app_id &&
    wordsOf(stored.body?.content ?? '') === wordsOf(contentOf(part))
  );
}

async function readBack(platformId: string, part: SentPart<Message>, context: Context): Promise<Finding> {
  const answer = await callFeishu(context, `im/v1/messages/${encodeURIComponent(platformId)}`);
  if (answer.kind !== 'ok') {
    const { error, reply: record } = answer;
    if (error.code === 'post_taken_down') return { kind: 'failed', error, mayBeLive: false, record };
    // An app may be allowed to send and not to read. Feishu's own id for the message is then the best proof there is.
    const cannotRead = error.code === 'permission_missing' || error.code === 'quota_exhausted';
    if (cannotRead && part.reply && bodyOf(judge(FEISHU, part.reply), Sent)) {
      return { kind: 'proven', proof: 'acknowledged', platformId, record: part.reply };
    }
    return { kind: 'pending', platformId, error };
  }
  const record = answer.reply;
  const stored = bodyOf(answer, Page)?.data.items?.find((item) => item.message_id === platformId);
  if (!stored) return { kind: 'pending', platformId, error: errorOf(FEISHU, answer) };
  if (stored.deleted) return takenDown(`Feishu message ${platformId} was recalled.`, record);
  if (!isOurs(stored, part, context.config)) return notAsSent(`Feishu message ${platformId}`, record);
  return { kind: 'proven', proof: 'read_back', platformId, record };
}

async function search(since: string, part: SentPart<Message>, context: Context): Promise<Finding | undefined> {
  const reference = referenceLine(part.key);
  const query = {
    container_id_type: 'chat',
    container_id: part.payload.chatId,
    start_time: since,
    sort_type: 'ByCreateTimeAsc',
    page_size: '50',
  };
  let page_token: string | undefined;
  for (let pages = 0; pages < LOOKUP_PAGES_MAX; pages += 1) {
    const answer = await callFeishu(context, 'im/v1/messages', { query: { ...query, page_token } });
    const page = bodyOf(answer, Page)?.data;
    if (!page) return { kind: 'pending', error: errorOf(FEISHU, answer) };
    const found = page.items?.find(
      (item) => item.sender?.id === context.config.app_id && item.body?.content?.includes(reference),
    );
    // Fetched on its own, so that the evidence holds none of the chat's other messages.
    if (found) return readBack(found.message_id, part, context);
    if (!page.has_more || !page.page_token) break;
    page_token = page.page_token;
  }
  return undefined;
}
