import { createHash } from 'node:crypto';
import { DAY, MINUTE } from '../core/clock.ts';
import { type Fields, fields, list, str } from '../core/json.ts';
import { Memory, RateWindow } from '../core/limits.ts';
import { createWorld, serve } from '../core/server.ts';
import { captures, cutBytes, MB, randomId, unique } from '../core/text.ts';
import type { Call, Reply, Simulator, SimulatorOptions } from '../core/types.ts';
import { imageFormat, readUpload } from '../core/upload.ts';
import { requireContent, showCard, showNews, type Shown, withinBytes } from './content.ts';
import { ok, refuse } from './errors.ts';

export interface WecomRobotSwitches {
  /** The secret part of the webhook address. */
  key: string;
  state: 'active' | 'removed' | 'disabled';
  perMinute: number;
  /** Unconfirmed: what becomes of `text` between 2,048 and 5,120 bytes. */
  longText: 'cut' | 'keep' | 'reject';
  /** Unconfirmed: whether a dead key is reported before bad content is. */
  checksKeyFirst: boolean;
  /** Unconfirmed: whether the trusted IP list covers webhooks. False refuses every call. */
  ipAllowed: boolean;
}

export type WecomRobotOptions = SimulatorOptions & Partial<WecomRobotSwitches>;
export type WecomRobotSimulator = Simulator<'send' | 'upload', WecomRobotSwitches>;

const DEFAULTS: WecomRobotSwitches = {
  key: 'simulated-wecom-robot-key',
  state: 'active',
  perMinute: 20,
  longText: 'cut',
  checksKeyFirst: true,
  ipAllowed: true,
};

const ROUTES: Record<string, string> = { '/cgi-bin/webhook/send': 'send', '/cgi-bin/webhook/upload_media': 'upload' };

function mentionsIn(content: string, listed: unknown[] = []): string[] {
  const names = [...captures(content, /<@([^<>\s]+)>/g), ...listed.map(str)];
  return unique(names.map((name) => name.replace(/^@/, '')));
}

function showImage(image: Fields): Shown {
  const bytes = Buffer.from(str(image.base64), 'base64');
  const md5 = createHash('md5').update(bytes).digest('hex');
  const isValid = md5 === image.md5 && bytes.length <= 2 * MB && ['png', 'jpeg'].includes(imageFormat(bytes) ?? '');
  return isValid ? { text: '', images: [`md5:${md5}`] } : refuse(40058, 'invalid image');
}

export async function startWecomRobotSimulator(options: WecomRobotOptions = {}): Promise<WecomRobotSimulator> {
  const world = createWorld(DEFAULTS, options);
  const { clock, posts, switches } = world;
  const minute = new RateWindow(clock, MINUTE);
  const fileNames = new Memory<string>(clock);

  function checkKey({ query }: Call): void {
    if (query.key !== switches.key || switches.state === 'removed') refuse(93000, 'invalid webhook url');
    if (switches.state === 'disabled') refuse(93004, 'robot is disabled');
    if (!switches.ipAllowed) refuse(60020, 'not allow to access from your ip');
  }

  function show(type: string, message: Fields): Shown {
    switch (type) {
      case 'text': {
        const sent = withinBytes(requireContent(message), type, switches.longText === 'reject' ? 2048 : 5120);
        const text = switches.longText === 'cut' ? cutBytes(sent, 2048) : sent;
        return {
          text,
          mentions: mentionsIn(text, [...list(message.mentioned_list), ...list(message.mentioned_mobile_list)]),
        };
      }
      case 'markdown':
      case 'markdown_v2': {
        const text = withinBytes(requireContent(message), type, 4096);
        return { text, mentions: type === 'markdown' ? mentionsIn(text) : [] };
      }
      case 'news':
        return showNews(message);
      case 'image':
        return showImage(message);
      case 'file':
      case 'voice':
        return { text: fileNames.get(str(message.media_id)) ?? refuse(40007, 'invalid media_id') };
      case 'template_card':
        if (!['text_notice', 'news_notice'].includes(str(message.card_type))) refuse(40058, 'invalid card_type');
        if (list(message.jump_list).length > 3) refuse(40058, 'jump_list exceed max size 3');
        return showCard(message);
      default:
        return refuse(40008, 'invalid message type');
    }
  }

  function send(call: Call): Reply {
    if (switches.checksKeyFirst) checkKey(call);
    const body = call.json ?? refuse(40058, 'wrong json format');
    const format = str(body.msgtype);
    const shown = show(format, fields(body[format]));
    checkKey(call);
    if (!minute.admits(switches.perMinute)) refuse(45009, 'api freq out of limit');
    posts.push({ id: String(posts.length + 1), at: clock.now(), format, recipients: [], mentions: [], ...shown });
    return ok();
  }

  async function upload(call: Call): Promise<Reply> {
    checkKey(call);
    const { type } = call.query;
    if (type !== 'file' && type !== 'voice') refuse(40058, 'invalid type');
    const file = (await readUpload(call, 'media')) ?? refuse(44001, 'empty media data');
    if (file.bytes.length <= 5 || file.bytes.length > (type === 'file' ? 20 : 2) * MB)
      refuse(40006, 'invalid file size');
    const id = randomId();
    fileNames.set(id, file.name, 3 * DAY);
    return ok({ type, media_id: id, created_at: String(clock.seconds()) });
  }

  const simulator = await serve(world, options, {
    sends: ['send'],
    route: ({ method, path }) => (method === 'POST' ? ROUTES[path] : undefined),
    endpoints: { send, upload },
  });
  return { ...simulator, url: `${simulator.baseUrl}/cgi-bin/webhook/send?key=${switches.key}` };
}
