import { captures, unique } from '../core/text.ts';

export interface Shown {
  text: string;
  mentions: string[];
}

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };
const BROADCASTS = new Set(['channel', 'here', 'everyone']);

/** What readers see of a text: control sequences resolved, and entities decoded. */
export function showText(text: string): Shown {
  const resolved = text.replaceAll(
    /<([^<>|\s]+)(?:\|([^<>]*))?>/g,
    (_sequence, target: string, label?: string) => label ?? target.replace(/^!/, '@'),
  );
  const targets = captures(text, /<[!@]([^<>|\s]+)(?:\|[^<>]*)?>/g);
  return {
    text: resolved.replaceAll(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity),
    mentions: unique(targets.map((target) => (BROADCASTS.has(target) ? 'all' : target))),
  };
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
