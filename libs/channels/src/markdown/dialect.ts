import type { Line, Span } from './lines.ts';

/** How one platform spells a line, and how it counts. */
export interface Dialect {
  write(line: Line): string;
  /** Stands between two written lines. */
  readonly separator: string;
  /** Opens and closes a code block, where the platform has them. */
  readonly fence?: string;
  /** The size of written text in the platform's unit. The size of a whole is the sum of its lines' sizes. */
  measure(written: string): number;
}

export const ZERO_WIDTH_SPACE = '\u200B';

export function utf8Bytes(text: string): number {
  return Buffer.byteLength(text);
}

/** The bytes that `text` takes inside a JSON string, for limits on the request body. */
export function jsonBytes(text: string): number {
  return utf8Bytes(JSON.stringify(text)) - 2;
}

/** WeCom, Feishu and DingTalk have no escape for tags such as mentions, so a `<` that could open one is widened. */
export function disarmTags(text: string): string {
  return text.replace(/<(?![ \d=])/g, '＜');
}

/** Where a literal mark could pair up as formatting, and vanish, its full-width twin stands in. */
const MARKS = [
  { mark: '*', twin: '＊', opens: /\*\S/, closes: /\S\*/ },
  { mark: '`', twin: '｀', opens: /`/, closes: /`/ },
  { mark: '_', twin: '＿', opens: /(?<!\w)_\S/, closes: /\S_(?!\w)/ },
  { mark: '~', twin: '～', opens: /(?<!\w)~\S/, closes: /\S~(?!\w)/ },
];

export function disarmMarks(text: string): string {
  return MARKS.reduce((result, { mark, twin, opens, closes }) => {
    const opening = result.search(opens);
    return opening >= 0 && closes.test(result.slice(opening + 1)) ? result.replaceAll(mark, twin) : result;
  }, text);
}

/** Puts `mark` around the text, leaving outer spaces outside, where they do not undo it. */
export function wrap(text: string, mark: string): string {
  const core = text.trim();
  return core ? text.replace(core, () => mark + core + mark) : text;
}

export function isBareLink({ text, href }: Span): boolean {
  return href !== undefined && (text === href || encodeURI(text) === href);
}

/** No formatting at all; a link is its label and then its address. */
export const PLAIN_TEXT: Dialect = {
  separator: '\n',
  measure: utf8Bytes,
  write({ spans, lead = '', quoted }) {
    const texts = spans.map((span) => (span.href && !isBareLink(span) ? `${span.text} ( ${span.href} )` : span.text));
    return (quoted ? '> ' : '') + lead + disarmTags(texts.join(''));
  },
};

/** The Markdown that WeCom and DingTalk share: headings, bold, links and quotes, with no escapes and no code blocks. */
export function writeBasicMarkdown(line: Line, { inlineCode }: { inlineCode: boolean }): string {
  const written = line.spans.map((span) => {
    if (inlineCode && (span.code || line.code) && !span.text.includes('`')) return wrap(disarmTags(span.text), '`');
    const text = span.href
      ? basicLink(span, span.href)
      : disarmMarks(disarmTags(span.text)).replace(/\](?=\(|$)/g, `]${ZERO_WIDTH_SPACE}`);
    return span.bold && !line.headingLevel ? wrap(text, '**') : text;
  });
  const body = written.join('').replace(/^(?= *(?:#+ |>))/, ZERO_WIDTH_SPACE);
  const heading = line.headingLevel ? `${'#'.repeat(line.headingLevel)} ` : '';
  return (line.quoted ? '> ' : '') + (line.lead ?? '') + heading + body;
}

function basicLink(span: Span, href: string): string {
  const label = disarmTags(span.text).replaceAll('[', '［').replaceAll(']', '］');
  return `[${disarmMarks(label)}](${href.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}
