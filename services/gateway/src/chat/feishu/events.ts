import { z } from 'zod';
import { parseJson } from '@countersign/channels/bots';
import { storable } from '@countersign/contracts';
import type { Attachment, Listener, Message } from '../platform.ts';
import { ButtonValue, cardOf } from './card.ts';

const User = z.object({ open_id: z.string() });
const Envelope = z.object({ header: z.object({ event_id: z.string(), event_type: z.string() }), event: z.unknown() });

const Received = z.object({
  sender: z.object({ sender_id: User, sender_type: z.string() }),
  message: z.object({
    message_id: z.string(),
    parent_id: z.string().nullish(),
    create_time: z.coerce.number(),
    chat_type: z.string(),
    message_type: z.string(),
    content: z.string().default(''),
    mentions: z.array(z.object({ key: z.string(), id: User.partial(), name: z.string().default('') })).nullish(),
  }),
});

const Clicked = z.object({
  operator: User,
  action: z.object({ value: ButtonValue, form_value: z.object({ reason: z.string().nullish() }).nullish() }),
  context: z.object({ open_message_id: z.string() }),
});

const Node = z
  .object({
    tag: z.string(),
    text: z.string(),
    href: z.string(),
    user_id: z.string(),
    image_key: z.string(),
    file_key: z.string(),
    file_name: z.string(),
  })
  .partial();
const Post = z.object({ content: z.array(z.array(Node)) });

/** Handles an event that is known to be Feishu's, and gives the answer to it. Other kinds need only be acknowledged. */
export async function handleEvent(
  payload: unknown,
  { selfId, timezone }: { selfId: string | null; timezone?: string },
  listener: Listener,
): Promise<object> {
  const { header, event } = Envelope.parse(payload);
  if (header.event_type === 'im.message.receive_v1') await listener.message(messageOf(Received.parse(event), selfId));
  // The app may have cards of its own, from another program.
  const clicked = header.event_type === 'card.action.trigger' ? Clicked.safeParse(event).data : undefined;
  if (!clicked) return {};
  const { operator, action, context } = clicked;
  const { tone, text, ticket, language } = await listener.click({
    ...action.value,
    id: `${context.open_message_id}:${header.event_id}`,
    user: operator.open_id,
    reason: action.form_value?.reason?.trim() || undefined,
  });
  return {
    toast: { type: tone, content: text },
    card: ticket && { type: 'raw', data: cardOf(ticket, language, timezone) },
  };
}

function messageOf({ sender, message }: z.infer<typeof Received>, selfId: string | null): Message {
  const mentions = message.mentions ?? [];
  const ids = new Map(mentions.map(({ key, id }) => [key, id.open_id]));
  const { text, attachments } = readContent(message.message_id, message.message_type, message.content);
  const inGroup = message.chat_type !== 'p2p';
  const named = text.replace(/@_user_\d+ ?/g, (key) => {
    const id = ids.get(key.trim());
    return id === selfId ? ' ' : id ? `@${id} ` : key;
  });
  return {
    id: message.message_id,
    user: sender.sender_id.open_id,
    fromBot: sender.sender_type !== 'user',
    inGroup,
    addressed: !inGroup || mentions.some(({ id }) => id.open_id === selfId),
    text: storable(named, Infinity),
    names: Object.fromEntries(mentions.map(({ id, name }) => [id.open_id, storable(name, 100)])),
    attachments,
    sentAt: message.create_time,
    parentId: message.parent_id || undefined,
  };
}

/** A rich text is rows of nodes. Any other message reads as one node. */
export function readContent(
  messageId: string,
  type: string,
  json: string,
): { text: string; attachments: Attachment[] } {
  const content = parseJson(json);
  const post = type === 'post' ? Post.safeParse(content).data : undefined;
  const single = ['text', 'file', 'image', 'media'].includes(type) ? Node.safeParse(content).data : undefined;
  const rows = post?.content ?? [single ? [single] : []];
  const lines = rows.map((row) =>
    row.map((node) => (node.tag === 'at' ? node.user_id : (node.href ?? node.text)) ?? '').join(''),
  );
  const attachments = rows.flat().flatMap(({ file_key, file_name, image_key }): Attachment[] => {
    const key = file_key ?? image_key;
    if (!key) return [];
    const path = `im/v1/messages/${encodeURIComponent(messageId)}/resources/${encodeURIComponent(key)}`;
    return [{ name: file_name && storable(file_name, 255), location: `${path}?type=${file_key ? 'file' : 'image'}` }];
  });
  return { text: lines.join('\n'), attachments };
}
