import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { storable } from '@countersign/contracts';
import type { CallbackEvent, CallbackReading, CallbackRequest } from '../adapter.ts';
import { decryptMessage, isMessageSignature } from '../message-crypto.ts';
import { wechatError } from './causes.ts';
import type { WechatConfig } from './config.ts';

const BODY_CHARS_MAX = 100_000;
/** The parser's time grows with the square of the nesting, and it has to run before the signature can be checked. */
const TAGS_MAX = 2000;
const RECEIVED = { status: 200, body: 'success' };

const Count = z.string().regex(/^\d+$/).transform(Number);

/** `signed` is false in plain mode, where the signature does not cover the body. */
export const PublishEvent = z.object({
  event: z.literal('publish'),
  signed: z.boolean(),
  publish_id: z.string().min(1).max(200),
  publish_status: z.int(),
  article_id: z.string().optional(),
  url: z.string().optional(),
});

export const MassSendEvent = z.object({
  event: z.literal('mass_send'),
  signed: z.boolean(),
  msg_id: z.string().min(1).max(200),
  status: z.string().min(1),
  sent: z.int().optional(),
  errors: z.int().optional(),
  url: z.string().optional(),
});

/** Publish jobs and mass sends are numbered apart. */
export function jobName(route: 'publish' | 'mass_send', id: string): string {
  return `${route}:${id}`;
}

export function readWechatCallback({ method, query, body }: CallbackRequest, config: WechatConfig): CallbackReading {
  const { callback_token: token, encoding_aes_key: encodingAesKey, app_id: receiverId } = config;
  const { timestamp = '', nonce = '' } = query;
  if (!token) return refused('The channel has no `callback_token`.');
  if (body.length > BODY_CHARS_MAX) return refused(`The callback has more than ${BODY_CHARS_MAX} characters.`);
  if (body.split('<').length > TAGS_MAX) return refused(`The callback has more than ${TAGS_MAX} tags.`);

  if (method === 'GET' || !encodingAesKey) {
    if (!isMessageSignature(query.signature, token, timestamp, nonce)) return refused('The signature is wrong.');
    if (method === 'GET') return { kind: 'handshake', answer: { status: 200, body: query.echostr ?? '' } };
    const field = fieldsOf(body);
    if (field('Encrypt') && !field('MsgType')) return refused('It is encrypted, and there is no `encoding_aes_key`.');
    return reading(eventOf(field, false));
  }
  const encrypted = fieldsOf(body)('Encrypt');
  if (!encrypted) return refused('The callback is not encrypted.');
  if (!isMessageSignature(query.msg_signature, token, timestamp, nonce, encrypted))
    return refused('The signature is wrong.');
  const message = decryptMessage(encrypted, { encodingAesKey, receiverId });
  if (message === undefined) return refused('The callback is for another key or account.');
  return reading(eventOf(fieldsOf(message), true));
}

/** The latest of a part's callbacks that has this shape, a signed one first. */
export function latestEvent<Event extends { signed: boolean }>(
  callbacks: readonly unknown[],
  shape: z.ZodType<Event>,
): Event | undefined {
  const events = callbacks.flatMap((callback) => shape.safeParse(callback).data ?? []);
  return events.findLast(({ signed }) => signed) ?? events.at(-1);
}

type Field = (tag: string) => string | undefined;

/** Events of one second share their sender and time, so an event's id is its job and outcome. */
function eventOf(field: Field, signed: boolean): CallbackEvent | undefined {
  const count = (tag: string): number | undefined => Count.safeParse(field(tag)).data;
  const name = field('Event')?.toUpperCase();
  if (name === 'PUBLISHJOBFINISH' || name === 'FREEPUBLISHJOBFINISH') {
    const { data: payload } = PublishEvent.safeParse({
      event: 'publish',
      signed,
      publish_id: field('publish_id'),
      publish_status: count('publish_status'),
      article_id: field('article_id'),
      url: field('article_url'),
    });
    if (!payload) return undefined;
    const platformId = jobName('publish', payload.publish_id);
    return { id: `${platformId}:${payload.publish_status}`, platformId, payload };
  }
  if (name !== 'MASSSENDJOBFINISH') return undefined;
  const { data: payload } = MassSendEvent.safeParse({
    event: 'mass_send',
    signed,
    msg_id: field('MsgID'),
    status: field('Status'),
    sent: count('SentCount'),
    errors: count('ErrorCount'),
    url: field('ArticleUrl'),
  });
  if (!payload) return undefined;
  const platformId = jobName('mass_send', payload.msg_id);
  return { id: `${platformId}:${payload.status}`, platformId, payload };
}

function fieldsOf(xml: string): Field {
  const document = parseDocument(xml, { xmlMode: true });
  return (tag) => {
    const [element] = DomUtils.getElementsByTagName(tag, document, true, 1);
    const text = element?.children.filter((child) => !('tagName' in child));
    return (text && storable(DomUtils.textContent(text).trim(), BODY_CHARS_MAX)) || undefined;
  };
}

function reading(event: CallbackEvent | undefined): CallbackReading {
  return event ? { kind: 'event', event, answer: RECEIVED } : { kind: 'ignored', answer: RECEIVED };
}

function refused(why: string): CallbackReading {
  const error = wechatError('signature_invalid', `A WeChat callback was refused. ${why}`);
  return { kind: 'refused', error, answer: { status: 403, body: 'refused' } };
}
