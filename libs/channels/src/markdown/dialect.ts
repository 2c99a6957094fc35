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

export type StyleMark = readonly [style: 'bold' | 'italic' | 'strike', mark: string];

/** Joins written spans. Neighbours in one style share a pair of its marks, since two pairs that touch show as text. */
export function joinStyled(spans: readonly Span[], [outer, ...inner]: readonly StyleMark[]): string {
  if (!outer) return spans.map(({ text }) => text).join('');
  const [style, mark] = outer;
  const starts = [...spans.keys()].filter((at) => at === 0 || !spans[at]?.[style] !== !spans[at - 1]?.[style]);
  return starts
    .map((start, run) =>
      wrap(joinStyled(spans.slice(start, starts[run + 1]), inner), spans[start]?.[style] ? mark : ''),
    )
    .join('');
}

/** Where a platform cannot strike text out, the tildes stay, or `~~199~~99元` would read as `19999元`. */
export function withStrikesSpelled(spans: readonly Span[]): Span[] {
  const tildes = { text: '～～' };
  return spans.flatMap((span, at) => {
    if (!span.strike) return span;
    return [...(spans[at - 1]?.strike ? [] : [tildes]), span, ...(spans[at + 1]?.strike ? [] : [tildes])];
  });
}

export function isBareLink({ text, href }: Span): boolean {
  // The search for a cut also measures labels that end in half an emoji, on which `encodeURI` throws.
  return href !== undefined && (text === href || encodeURI(text.toWellFormed()) === href);
}

/** No formatting at all; a link is its label and then its address. */
export const PLAIN_TEXT: Dialect = {
  separator: '\n',
  measure: utf8Bytes,
  write({ spans, lead = '', quoted }) {
    const texts = withStrikesSpelled(spans).map((span) =>
      span.href && !isBareLink(span) ? `${span.text} ( ${span.href} )` : span.text,
    );
    return (quoted ? '> ' : '') + lead + disarmTags(texts.join(''));
  },
};

/** The Markdown that WeCom and DingTalk share: headings, bold, links and quotes, with no escapes and no code blocks. */
export function writeBasicMarkdown(line: Line, { inlineCode }: { inlineCode: boolean }): string {
  const written = withStrikesSpelled(line.spans).map((span, index, spans): Span => {
    if (inlineCode && (span.code || line.code) && !span.text.includes('`'))
      return { text: wrap(disarmTags(span.text), '`') };
    if (span.href) return { ...span, text: basicLink(span, span.href) };
    const text = disarmMarks(disarmTags(span.text)).replace(/\](?=\(|$)/g, `]${ZERO_WIDTH_SPACE}`);
    // A `!` would make an image of the link after it.
    return { ...span, text: text.endsWith('!') && spans[index + 1]?.href ? text + ZERO_WIDTH_SPACE : text };
  });
  const body = joinStyled(written, line.headingLevel ? [] : [['bold', '**']]).replace(
    /^(?= *(?:#+ |>))/,
    ZERO_WIDTH_SPACE,
  );
  const heading = line.headingLevel ? `${'#'.repeat(line.headingLevel)} ` : '';
  return (line.quoted ? '> ' : '') + (line.lead ?? '') + heading + body;
}

function basicLink(span: Span, href: string): string {
  const label = disarmTags(span.text).replaceAll('[', '［').replaceAll(']', '］');
  return `[${disarmMarks(label)}](${href.replaceAll('(', '%28').replaceAll(')', '%29')})`;
}
