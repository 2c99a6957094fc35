import { HOUR, MINUTE } from '../core/clock.ts';
import { type Fields, fields, isFields, parseFields, str } from '../core/json.ts';
import { Memory } from '../core/limits.ts';
import { createWorld, serve } from '../core/server.ts';
import { encryptBytes } from '../core/tencent-crypto.ts';
import { randomId } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import type { Upload } from '../core/upload.ts';
import type { WecomCard } from './app-messages.ts';
import { Callbacks, type CallbackSettings, type WecomPush } from './callbacks.ts';
import { buttonKey, requireContent, showCard, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';

export interface WecomSmartRobotSwitches extends CallbackSettings {
  botId: string;
  /** Stays in the text of every group message. */
  botName: string;
  /** The documents nest a click's fields under `template_card_event`; the SDK's types do not. */
  clickShape: 'nested' | 'flat';
}

export interface WecomSayOptions {
  /** `team` unless given; `direct` is the person's own chat with the robot. */
  chat?: string;
  forged?: boolean;
}

export type WecomSmartRobotOptions = SimulatorOptions & Partial<WecomSmartRobotSwitches>;

/** A smart robot (智能机器人) in HTTP mode. Its replies, inline or by `response_url`, are in `posts`. */
export interface WecomSmartRobotSimulator extends Simulator<'response' | 'file', WecomSmartRobotSwitches> {
  cards: WecomCard[];
  chat: {
    say(from: string, text: string, options?: WecomSayOptions): Promise<WecomPush>;
    /** Always in the person's own chat, since a file cannot mention the robot. */
    sendFile(from: string, file: Upload): Promise<WecomPush>;
    /** Presses the button with this label on the card with this `task_id`. */
    click(from: string, taskId: string, label: string, options?: WecomSayOptions): Promise<WecomPush>;
    verifyCallbackUrl(): Promise<boolean>;
  };
}

interface Place {
  recipient: string;
  isGroup: boolean;
}

const DEFAULTS: WecomSmartRobotSwitches = {
  botId: 'simulated-bot',
  botName: 'Bot',
  clickShape: 'nested',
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
  const responseCodes = new Memory<Place>(clock);
  const files = new Memory<Upload>(clock);
  const cards: WecomCard[] = [];
  const callbacks = new Callbacks(switches, {
    receiveId: () => '',
    contentType: 'application/json',
    wrap: (encrypted) => JSON.stringify({ encrypt: encrypted }),
    unwrap(text) {
      const { encrypt, timestamp, nonce, msgsignature } = parseFields(text) ?? {};
      return { encrypted: str(encrypt), timestamp: str(timestamp), nonce: str(nonce), signature: str(msgsignature) };
    },
  });

  function showReply(reply: Fields, { recipient }: Place): void {
    const card = fields(reply.template_card);
    const post = { at: clock.now(), format: str(reply.msgtype), recipients: [recipient], mentions: [] };
    if (reply.response_type === 'update_template_card') {
      cards.find(({ taskId }) => taskId === card.task_id)?.updates.push(reply);
      Object.assign(posts.find(({ id }) => id === card.task_id) ?? {}, showCard(card));
      return;
    }
    const text = str(fields(reply.markdown ?? reply.stream).content);
    if (text) posts.push({ ...post, id: randomId(), text });
    if (!isFields(reply.template_card)) return;
    cards.push({ taskId: str(card.task_id), card, updates: [] });
    posts.push({ ...post, id: str(card.task_id), ...showCard(card) });
  }

  function response({ query, json }: Call): Reply {
    const code = str(query.response_code);
    const place = responseCodes.get(code) ?? refuse(60140, 'invalid response_code');
    const body = json ?? refuse(40058, 'wrong json format');
    if (body.msgtype === 'markdown') withinBytes(requireContent(fields(body.markdown)), 'markdown', 20_480);
    else if (body.msgtype !== 'template_card' || place.isGroup) refuse(40008, 'invalid message type');
    responseCodes.delete(code);
    showReply(body, place);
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

  async function showingReply(pushing: Promise<WecomPush>, place: Place): Promise<WecomPush> {
    const pushed = await pushing;
    showReply(parseFields(pushed.reply ?? '') ?? {}, place);
    return { ...pushed, redeliver: () => showingReply(pushed.redeliver(), place) };
  }

  function push(from: string, content: Fields, { chat = 'team', forged }: WecomSayOptions): Promise<WecomPush> {
    const isGroup = chat !== 'direct';
    const place = { isGroup, recipient: isGroup ? chat : from };
    const code = randomId();
    responseCodes.set(code, place, HOUR);
    const message = {
      msgid: randomId(),
      aibotid: switches.botId,
      ...(isGroup ? { chattype: 'group', chatid: chat } : { chattype: 'single' }),
      from: { userid: from },
      response_url: `${simulator.baseUrl}/cgi-bin/aibot/response?response_code=${code}`,
      ...content,
    };
    return showingReply(
      callbacks.push(JSON.stringify(message), { retries: content.msgtype === 'event' ? 0 : 3, forged }),
      place,
    );
  }

  return {
    ...simulator,
    cards,
    chat: {
      say(from, text, where = {}) {
        const content = where.chat === 'direct' ? text : `@${switches.botName} ${text}`;
        return push(from, { msgtype: 'text', text: { content } }, where);
      },
      sendFile(from, upload) {
        const id = randomId();
        files.set(id, upload, 5 * MINUTE);
        return push(from, { msgtype: 'file', file: { url: `${simulator.baseUrl}/file?id=${id}` } }, { chat: 'direct' });
      },
      click(from, taskId, label, where = {}) {
        const card = cards.find((kept) => kept.taskId === taskId)?.card;
        if (!card) throw new Error(`No card has the task_id "${taskId}".`);
        const click = { card_type: card.card_type, event_key: buttonKey(card, label), task_id: taskId };
        const event = {
          eventtype: 'template_card_event',
          ...(switches.clickShape === 'flat' ? click : { template_card_event: click }),
        };
        return push(from, { create_time: clock.seconds(), msgtype: 'event', event }, where);
      },
      verifyCallbackUrl: () => callbacks.verifyUrl(),
    },
  };
}
