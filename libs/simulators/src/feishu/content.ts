import { type Fields, fields, isFields, list, str } from '../core/json.ts';
import { captures, lines, unique } from '../core/text.ts';

export interface Shown {
  title?: string;
  text: string;
  mentions: string[];
}

const TEXT_MENTION = /<at\s+user_id=["']?([^"'\s>]+)["']?\s*>(.*?)<\/at>/gs;
const CARD_MENTION = /<at\s+(?:id|ids|email|user_id)=["']?([^"'\s>]+)["']?\s*>(.*?)<\/at>/gs;

function showMarkup(text: string, mention: RegExp): Shown {
  return {
    text: text.replaceAll(mention, (_tag, id: string, name: string) => `@${name || id}`),
    mentions: unique(captures(text, mention)),
  };
}

function decodeEntities(text: string): string {
  return text.replaceAll(/&#(\d{1,6});/g, (_entity, code: string) => String.fromCodePoint(Number(code)));
}

function joined(parts: Shown[], separator: string): Shown {
  return {
    text: parts.map((part) => part.text).join(separator),
    mentions: unique(parts.flatMap((part) => part.mentions)),
  };
}

/** A post holds one version per language; readers get the first. */
function versionOf(post: Fields): { title: string; rows: Fields[][] } {
  const version = fields(post.zh_cn ?? post.en_us ?? post.ja_jp);
  return { title: str(version.title), rows: list(version.content).map((row) => list(row).map(fields)) };
}

function showNode(node: Fields, textNodesAreInert: boolean): Shown {
  if (node.tag === 'at') return { text: `@${str(node.user_name) || str(node.user_id)}`, mentions: [str(node.user_id)] };
  const isLive = node.tag === 'md' || (node.tag === 'text' && !textNodesAreInert);
  return isLive ? showMarkup(str(node.text), TEXT_MENTION) : { text: str(node.text), mentions: [] };
}

/** Every piece of text in a card, however deeply its containers nest. */
function cardTexts(node: unknown): Shown[] {
  if (Array.isArray(node)) return node.flatMap(cardTexts);
  if (!isFields(node)) return [];
  if (node.tag === 'plain_text') return [{ text: str(node.content), mentions: [] }];
  if (node.tag !== 'markdown' && node.tag !== 'lark_md') return Object.values(node).flatMap(cardTexts);
  const { text, mentions } = showMarkup(str(node.content), CARD_MENTION);
  return [{ text: decodeEntities(text), mentions }];
}

/** What readers see, or undefined if the content does not fit its type. */
export function show(type: string, content: Fields, textNodesAreInert: boolean): Shown | undefined {
  switch (type) {
    case 'text':
      return str(content.text) ? showMarkup(str(content.text), TEXT_MENTION) : undefined;
    case 'post': {
      const { title, rows } = versionOf(content);
      const shownRows = rows.map((row) =>
        joined(
          row.map((node) => showNode(node, textNodesAreInert)),
          '',
        ),
      );
      return rows.length > 0 ? { title, ...joined(shownRows, '\n') } : undefined;
    }
    case 'interactive': {
      const elements = content.schema === '2.0' ? fields(content.body).elements : content.elements;
      if (!Array.isArray(elements)) return undefined;
      const header = joined(cardTexts(fields(content.header).title), '');
      const body = joined(cardTexts(elements), '\n');
      return { title: header.text, text: body.text, mentions: unique([...header.mentions, ...body.mentions]) };
    }
    case 'image':
      return content.image_key ? { text: '', mentions: [] } : undefined;
    default:
      return undefined;
  }
}

export function allText(shown: Shown): string {
  return lines(shown.title ?? '', shown.text);
}

function mentionKey(id: string, mentioned: string[]): string {
  if (id === 'all') return '@_all';
  if (!mentioned.includes(id)) mentioned.push(id);
  return `@_user_${mentioned.indexOf(id) + 1}`;
}

/** The content as the API gives it back, which is not what was sent, and the people behind its `@_user_N` keys. */
export function readBack(
  type: string,
  content: Fields,
  linksBareUrls: boolean,
): { content: Fields; mentioned: string[] } {
  const mentioned: string[] = [];
  const keyed = (text: unknown): string =>
    str(text).replaceAll(TEXT_MENTION, (_tag, id: string) => mentionKey(id, mentioned));
  if (type === 'text') {
    const text = keyed(content.text);
    return {
      content: { text: linksBareUrls ? text.replaceAll(/(?<![([])https?:\/\/\S+/g, '[$&]($&)') : text },
      mentioned,
    };
  }
  if (type === 'post') {
    const { title, rows } = versionOf(content);
    const stored = (node: Fields): Fields =>
      node.tag === 'at' ? { tag: 'at', user_id: mentionKey(str(node.user_id), mentioned) } : { style: [], ...node };
    return { content: { title, content: rows.map((row) => row.map(stored)) }, mentioned };
  }
  if (type !== 'interactive') return { content, mentioned };
  const shown = show(type, content, true);
  const text = content.schema === '2.0' ? '请升级至最新版本客户端，以查看内容' : shown?.text;
  return { content: { title: shown?.title, elements: [[{ tag: 'text', text }]] }, mentioned };
}
