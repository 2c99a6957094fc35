import { HOUR, MINUTE } from '../core/clock.ts';
import { type Fields, str } from '../core/json.ts';
import { Memory } from '../core/limits.ts';
import { createWorld, serve } from '../core/server.ts';
import { encryptBytes } from '../core/tencent-crypto.ts';
import { randomId } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import type { Upload } from '../core/upload.ts';
import { push, verifyUrl, type CallbackSettings, type WecomPush } from './callbacks.ts';
import { contentOf, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';

export interface WecomSmartRobotSwitches extends CallbackSettings {
  botId: string;
  /** Stays in the text of every group message. */
  botName: string;
}

export interface WecomSayOptions {
  /** `team` unless given; `direct` is the person's own chat with the robot. */
  chat?: string;
  forged?: boolean;
}

export type WecomSmartRobotOptions = SimulatorOptions & Partial<WecomSmartRobotSwitches>;

/** A smart robot (智能机器人) in HTTP mode. Its replies, by `response_url`, are in `posts`. */
export interface WecomSmartRobotSimulator extends Simulator<'response' | 'file', WecomSmartRobotSwitches> {
  chat: {
    say(from: string, text: string, options?: WecomSayOptions): Promise<WecomPush>;
    /** Always in the person's own chat, since a file cannot mention the robot. */
    sendFile(from: string, file: Upload): Promise<WecomPush>;
    verifyCallbackUrl(): Promise<boolean>;
  };
}

const DEFAULTS: WecomSmartRobotSwitches = {
  botId: 'simulated-bot',
  botName: 'Bot',
  callbackUrl: undefined,
  callbackToken: 'simulatedToken',
  encodingAesKey: 'simulatedWecomEncodingAesKey0123456789ABCDE',
};

const ROUTES: Record<string, string> = { 'POST /cgi-bin/aibot/response': 'response', 'GET /file': 'file' };

export async function startWecomSmartRobotSimulator(
  options: WecomSmartRobotOptions = {},
): Promise<WecomSmartRobotSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const recipientsByCode = new Memory<string>(clock);
  const files = new Memory<Upload>(clock);

  function response({ query, json }: Call): Reply {
    const code = str(query.response_code);
    const recipient = recipientsByCode.get(code) ?? refuse(60140, 'invalid response_code');
    const { format, content } = contentOf(json ?? refuse(40058, 'wrong json format'));
    if (format !== 'markdown') refuse(40008, 'invalid message type');
    const text = withinBytes(content, format, 20_480);
    recipientsByCode.delete(code);
    posts.push({ id: randomId(), at: clock.now(), format, text, recipients: [recipient], mentions: [] });
    return ok();
  }

  function file({ query }: Call): Reply {
    const upload = files.get(str(query.id));
    if (!upload) return { status: 403, body: 'Request has expired' };
    const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(upload.name)}`;
    return {
      headers: { 'content-type': 'application/octet-stream', 'content-disposition': disposition },
      body: encryptBytes(switches.encodingAesKey, upload.bytes),
    };
  }

  const simulator = await serve(world, options, {
    sends: ['response'],
    route: ({ method, path }) => ROUTES[`${method} ${path}`],
    endpoints: { response, file },
  });

  function receive(from: string, content: Fields, { chat = 'team', forged }: WecomSayOptions): Promise<WecomPush> {
    const isGroup = chat !== 'direct';
    const code = randomId();
    recipientsByCode.set(code, isGroup ? chat : from, HOUR);
    const message = {
      msgid: randomId(),
      aibotid: switches.botId,
      ...(isGroup ? { chattype: 'group', chatid: chat } : { chattype: 'single' }),
      from: { userid: from },
      response_url: `${simulator.baseUrl}/cgi-bin/aibot/response?response_code=${code}`,
      ...content,
    };
    return push(switches, JSON.stringify(message), forged);
  }

  return {
    ...simulator,
    chat: {
      say(from, text, where = {}) {
        const content = where.chat === 'direct' ? text : `@${switches.botName} ${text}`;
        return receive(from, { msgtype: 'text', text: { content } }, where);
      },
      sendFile(from, upload) {
        const id = randomId();
        files.set(id, upload, 5 * MINUTE);
        return receive(
          from,
          { msgtype: 'file', file: { url: `${simulator.baseUrl}/file?id=${id}` } },
          { chat: 'direct' },
        );
      },
      verifyCallbackUrl: () => verifyUrl(switches),
    },
  };
}
