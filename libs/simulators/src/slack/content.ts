import { type Fields, fields, isFields, list, str } from '../core/json.ts';
import { captures, characterCount, unique } from '../core/text.ts';

export interface Shown {
  text: string;
  mentions: string[];
}

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const BROADCASTS = new Set(['channel', 'here', 'everyone']);

/** What readers see of a text: control sequences resolved if it is live, and entities decoded. */
export function showText(text: string, isLive: boolean): Shown {
  const resolved = text.replaceAll(
    /<([^<>|\s]+)(?:\|([^<>]*))?>/g,
    (_sequence, target: string, label?: string) => label ?? target.replace(/^!/, '@'),
  );
  const targets = isLive ? captures(text, /<[!@]([^<>|\s]+)(?:\|[^<>]*)?>/g) : [];
  return {
    text: (isLive ? resolved : text).replaceAll(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity),
    mentions: unique(targets.map((target) => (BROADCASTS.has(target) ? 'all' : target))),
  };
}

function blockTexts(node: unknown): Shown[] {
  if (Array.isArray(node)) return node.flatMap(blockTexts);
  if (!isFields(node)) return [];
  if (node.type === 'broadcast') return [{ text: `@${str(node.range)}`, mentions: ['all'] }];
  if (typeof node.text !== 'string') return Object.values(node).flatMap(blockTexts);
  const shown = showText(node.text, node.type === 'mrkdwn' || node.type === 'markdown');
  // Unless it is verbatim, a block's mrkdwn also turns a bare @channel into a ping.
  const pingsAll =
    node.type === 'mrkdwn' && node.verbatim !== true && /(?:^|\s)@(?:channel|here|everyone)\b/.test(node.text);
  return [pingsAll ? { ...shown, mentions: [...shown.mentions, 'all'] } : shown];
}

export function showBlocks(blocks: unknown): Shown {
  const parts = blockTexts(blocks);
  return { text: parts.map((part) => part.text).join('\n'), mentions: unique(parts.flatMap((part) => part.mentions)) };
}

/** Slack's error for this message, if it has one. */
export function contentError(message: Fields): string | undefined {
  const blocks = list(message.blocks).map(fields);
  if (blocks.length === 0) return str(message.text) ? undefined : 'no_text';
  const size = (some: Fields[]): number => characterCount(showBlocks(some).text);
  const hasLongSection = blocks.some(
    (block) => block.type === 'section' && characterCount(str(fields(block.text).text)) > 3000,
  );
  if (blocks.length > 50 || hasLongSection) return 'invalid_blocks';
  const isTooLong = size(blocks) > 13_000 || size(blocks.filter((block) => block.type === 'markdown')) > 12_000;
  return isTooLong ? 'msg_blocks_too_long' : undefined;
}

/** Long text is truncated, then split into several messages with no regard for its markup. */
export function splitText(text: string): string[] {
  const characters = Array.from(text).slice(0, 40_000);
  return Array.from({ length: Math.ceil(characters.length / 4000) }, (_, part) =>
    characters.slice(part * 4000, (part + 1) * 4000).join(''),
  );
}

const EMOJI_NAMES = { '🎉': ':tada:', '✅': ':white_check_mark:', '🚀': ':rocket:', '👍': ':+1:', '😀': ':grinning:' };

export function rewriteForStorage(text: string): string {
  const linked = text.replaceAll(/(?<![<|])https?:\/\/[^\s<>]+/g, '<$&>');
  return Object.entries(EMOJI_NAMES).reduce((result, [emoji, name]) => result.replaceAll(emoji, name), linked);
}
