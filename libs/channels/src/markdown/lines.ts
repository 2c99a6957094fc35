import type { Token } from 'markdown-it';
import { NESTING_MAX, parser, readableTarget, standardParser } from './parser.ts';

/** A run of literal text in one style. */
export interface Span {
  readonly text: string;
  readonly bold?: boolean;
  readonly italic?: boolean;
  readonly strike?: boolean;
  readonly code?: boolean;
  /** Only ever a web or mail address: platforms read other targets as mentions. */
  readonly href?: string;
}

/** One line as a reader sees it. A line without spans is blank. */
export interface Line {
  readonly spans: readonly Span[];
  /** Indentation and list marker. */
  readonly lead?: string;
  readonly quoted?: boolean;
  readonly headingLevel?: number;
  /** A line of a code block. */
  readonly code?: boolean;
}

const SAFE_TARGET = /^(https?:\/\/|mailto:)/i;
/** Chinese puts no space after an address, so its punctuation ends one, as does a word straight after the host. */
const ADDRESS_END = /[，。；：！？、（）【】《》“”]|(?=\p{sc=Han})(?<=^https?:\/\/[\w.-]{1,253}\.[a-z]{2,20})|$/iu;
const STYLES: Record<string, 'bold' | 'italic' | 'strike'> = { strong: 'bold', em: 'italic', s: 'strike' };

/** Flattens Markdown into lines, or gives undefined when it nests past `NESTING_MAX`. HTML stays text. */
export function parseLines(markdown: string): Line[] | undefined {
  const tokens = parser.parse(markdown, {});
  if (tokens.some((token) => token.level > NESTING_MAX)) return undefined;

  const lines: Line[] = [];
  let listDepth = 0;
  let quoteDepth = 0;
  let marker = '';
  let headingLevel: number | undefined;
  let row: Span[] | undefined;
  let headerCell = false;

  const add = (spans: Span[]): void => {
    const lead = '  '.repeat(marker ? listDepth - 1 : listDepth) + marker;
    lines.push({ spans, lead, quoted: quoteDepth > 0, headingLevel });
    marker = '';
  };

  for (const token of tokens) {
    if (token.level === 0 && token.nesting >= 0 && lines.length > 0) lines.push({ spans: [] });
    switch (token.type) {
      case 'list_item_open':
        if (marker) add([]);
        listDepth += 1;
        marker = token.info ? `${token.info}${token.markup} ` : '• ';
        break;
      case 'list_item_close':
        if (marker) add([{ text: '' }]);
        listDepth -= 1;
        break;
      case 'blockquote_open':
      case 'blockquote_close':
        quoteDepth += token.nesting;
        break;
      case 'heading_open':
      case 'heading_close':
        headingLevel = token.nesting > 0 ? Number(token.tag.slice(1)) : undefined;
        break;
      case 'tr_open':
        row = [];
        break;
      case 'th_open':
      case 'td_open':
        headerCell = token.tag === 'th';
        if (row?.length) row.push({ text: ' | ' });
        break;
      case 'tr_close':
        add(row ?? []);
        row = undefined;
        break;
      case 'hr':
        add([{ text: '————————' }]);
        break;
      case 'fence':
      case 'code_block':
        if (marker) add([{ text: '' }]);
        for (const text of token.content.replace(/\n$/, '').split('\n')) lines.push({ spans: [{ text }], code: true });
        break;
      case 'inline':
        for (const [index, spans] of inlineLines(token.children ?? []).entries()) {
          if (index > 0) row?.push({ text: ' ' });
          if (!row) add(spans);
          else
            for (const span of spans.length > 0 ? spans : [{ text: '' }])
              row.push(headerCell ? { ...span, bold: true } : span);
        }
        break;
      default:
    }
  }
  return lines;
}

/** Where the links and images of a text lead, as a channel reads them. */
export function targetsIn(markdown: string): string[] {
  const tokens = [parser, standardParser]
    .flatMap((reader) => reader.parse(markdown, {}))
    .flatMap(({ children }) => children ?? []);
  const targets = tokens.flatMap((token, index) => {
    if (token.markup !== 'linkify') return token.attrGet('href')?.toString() ?? token.attrGet('src')?.toString() ?? [];
    return token.type === 'link_open' ? (bareLink(tokens[index + 1]?.content ?? '')[0]?.href ?? []) : [];
  });
  return [...new Set(targets)];
}

/** A line break that the author typed stays one, as people expect in chat. */
function inlineLines(tokens: readonly Token[]): Span[][] {
  let spans: Span[] = [];
  const lines = [spans];
  const depth = { bold: 0, italic: 0, strike: 0 };
  let link: { opening: Token; label: string } | undefined;

  const add = (span: Span): void => {
    if (span.text) spans.push({ ...span, bold: depth.bold > 0, italic: depth.italic > 0, strike: depth.strike > 0 });
  };

  for (const token of tokens) {
    const style = STYLES[token.tag];
    const isBreak = token.type === 'softbreak' || token.type === 'hardbreak';
    if (style) depth[style] += token.nesting;
    else if (token.type === 'link_open') link = { opening: token, label: '' };
    else if (token.type === 'link_close' && link) {
      const { opening, label } = link;
      (opening.markup === 'linkify' ? bareLink(label) : labelledLink(label, String(opening.attrGet('href')))).forEach(
        add,
      );
      link = undefined;
    } else if (link) link.label += isBreak ? ' ' : token.content;
    else if (token.type === 'image') labelledLink(token.content, String(token.attrGet('src'))).forEach(add);
    else if (isBreak) lines.push((spans = []));
    else add({ text: token.content, code: token.type === 'code_inline' });
  }
  return lines;
}

function bareLink(text: string): Span[] {
  if (!SAFE_TARGET.test(text)) return [{ text }];
  const address = text.slice(0, text.search(ADDRESS_END));
  return [{ text: address, href: parser.normalizeLink(address) }, { text: text.slice(address.length) }];
}

function labelledLink(label: string, href: string): Span[] {
  if (SAFE_TARGET.test(href)) return [{ text: label || href, href }];
  const target = readableTarget(href);
  return [{ text: label && target && label !== target ? `${label} (${target})` : label || target }];
}
