import { unescape } from 'node:querystring';
import { z } from 'zod';
import {
  ask,
  callWecom,
  decryptFile,
  decryptMessage,
  download,
  isMessageSignature,
  parseJson,
  stateInMemory,
  WECOM,
  withinReach,
} from '@countersign/channels/bots';
import type { Answer } from '@countersign/channels/bots';
import { Refusal, storable, UPLOAD_BYTES_MAX, type WecomBotConfig } from '@countersign/contracts';
import { headline, paragraphsOf } from './describe.ts';
import { pacer } from './pace.ts';
import { inert, PlatformFailure, type Message, type Platform, type Saying } from './platform.ts';
import { WORDS } from './words.ts';

const REPLY_BYTES_MAX = 20_480;
/** Past this, an app's text is cut without a word. */
const APP_TEXT_BYTES_MAX = 2048;
const DUPLICATE_CHECK_S = 3600;
/** An app may send one person 30 a minute, and 1,000 an hour. */
const TELL_GAP_MS = 3700;

const Sealed = z.object({ encrypt: z.string() });
const Query = z.object({
  msg_signature: z.string(),
  timestamp: z.string(),
  nonce: z.string(),
  echostr: z.string().optional(),
});
const Stored = z.object({ url: z.url({ protocol: /^https?$/ }) }).optional();
const Part = z.object({ text: z.object({ content: z.string() }).optional(), image: Stored, file: Stored });
const Incoming = Part.extend({
  msgid: z.string(),
  msgtype: z.enum(['text', 'image', 'file', 'mixed']),
  chattype: z.string(),
  from: z.object({ userid: z.string() }),
  response_url: z.url({ protocol: /^https?$/ }),
  mixed: z.object({ msg_item: z.array(Part) }).optional(),
  quote: Part.optional(),
});

/** A smart robot (智能机器人) hears and answers. It cannot speak first, so an app, if there is one, tells people. */
export function wecomPlatform(config: WecomBotConfig): Platform {
  const { token, encoding_aes_key: encodingAesKey, corp_id, agent_id, app_secret, base_url, timezone } = config;
  const app =
    corp_id && app_secret ? { config: { corp_id, secret: app_secret, base_url }, state: stateInMemory() } : undefined;
  const turnOf = pacer(TELL_GAP_MS);
  // A message brings the addresses of its files and its answer. Only an admin's proxy or simulator is private.
  const reach = { publicOnly: !base_url };

  return {
    async check() {
      if (app) ok(await callWecom(app, 'agent/get', { query: { agentid: String(agent_id) } }));
      return null;
    },

    async receive({ method, query, body }, listener) {
      const signed = Query.safeParse(query).data;
      const encrypted = method === 'GET' ? signed?.echostr : Sealed.safeParse(parseJson(body)).data?.encrypt;
      const isSigned =
        signed &&
        encrypted &&
        isMessageSignature(signed.msg_signature, token, signed.timestamp, signed.nonce, encrypted);
      const plain = isSigned ? decryptMessage(encrypted, { encodingAesKey, receiverId: '' }) : undefined;
      if (plain === undefined) {
        throw new Refusal(401, 'bad_signature', "This is not signed with the bot's token and encoding_aes_key.");
      }
      if (method === 'GET') return plain;
      const incoming = Incoming.safeParse(parseJson(plain)).data;
      if (incoming) await listener.message(messageOf(incoming));
      return '';
    },

    async reply({ responseUrl = '' }, saying) {
      const markdown = textOf(saying, timezone)
        .replaceAll('*', '＊')
        .replaceAll('`', 'ˋ')
        .replace(/^[#>]/gm, '\u200b$&');
      const json = { msgtype: 'markdown', markdown: { content: fit(markdown, REPLY_BYTES_MAX, saying) } };
      ok(await withinReach(reach, () => ask(WECOM, { method: 'POST', url: responseUrl, json }, [])));
      return undefined;
    },

    tell:
      app &&
      (async (touser, saying) => {
        await turnOf(touser);
        // The check drops a body that it has seen. The seq keeps two turns that read alike apart.
        const content = fit(
          textOf({ ...saying, text: `${saying.text} (#${saying.ticket?.seq})` }, timezone),
          APP_TEXT_BYTES_MAX,
          saying,
        );
        const once = { enable_duplicate_check: 1, duplicate_check_interval: DUPLICATE_CHECK_S };
        ok(
          await callWecom(app, 'message/send', {
            json: { touser, agentid: agent_id, msgtype: 'text', text: { content }, ...once },
          }),
        );
        return undefined;
      }),

    async download({ location }) {
      const { body, headers } = ok(
        await withinReach(reach, () => download(WECOM, { url: location }, UPLOAD_BYTES_MAX)),
      );
      const bytes = decryptFile(body as Buffer, encodingAesKey);
      if (!bytes) throw new Refusal(400, 'file_damaged', 'The file could not be decrypted. Send it again.');
      const [, name = 'file'] =
        /filename\*?=(?:UTF-8'')?"?([^";]+)/i.exec(String(headers['content-disposition'])) ?? [];
      return { name: unescape(name), bytes };
    },
  };
}

function ok(answer: Answer): Answer & { kind: 'ok' } {
  if (answer.kind !== 'ok') throw new PlatformFailure(answer.error);
  return answer;
}

function messageOf(incoming: z.infer<typeof Incoming>): Message {
  const parts = incoming.mixed?.msg_item ?? [incoming];
  const typed = parts
    .map(({ text }) => text?.content ?? '')
    .join(' ')
    .trim();
  const inGroup = incoming.chattype === 'group';
  // The robot's name stays in the text, and is not given apart from it: it is the first mention, or else the last.
  const text = inGroup ? typed.replace(typed.startsWith('@') ? /^@\S+/ : /@[^\s@]+$/, '') : typed;
  return {
    id: incoming.msgid,
    user: incoming.from.userid,
    fromBot: false,
    inGroup,
    addressed: true,
    text: storable(text, Infinity),
    names: {},
    attachments: [...parts, incoming.quote ?? {}]
      .flatMap(({ file, image }) => file ?? image ?? [])
      .map(({ url }) => ({ location: url })),
    sentAt: Date.now(),
    responseUrl: incoming.response_url,
  };
}

function textOf({ language, text, ticket }: Saying, timezone?: string): string {
  const hint = ticket?.status === 'submitted' && WORDS[language].howToJudge(ticket.task_code);
  return inert(
    [text, ...(ticket ? [headline(ticket), hint, ...paragraphsOf(ticket, language, timezone)] : [])]
      .filter(Boolean)
      .join('\n'),
  );
}

function fit(text: string, bytesMax: number, { language, ticket }: Saying): string {
  if (Buffer.byteLength(text) <= bytesMax) return text;
  const mark = ticket ? inert(WORDS[language].cut(ticket.task_code)) : '…';
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytesMax - Buffer.byteLength(mark)));
  return text.slice(0, read) + mark;
}
