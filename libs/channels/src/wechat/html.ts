import type { Token } from 'markdown-it';
import { NESTING_MAX, parser, readableTarget } from '../markdown/parser.ts';

/** WeChat keeps inline styles only. They are short because they may count toward the article's length. */
const STYLES: Readonly<Record<string, string>> = {
  section: 'font-size:16px;line-height:1.75;overflow-wrap:break-word',
  p: 'margin:0 0 1em',
  h1: 'margin:1.4em 0 .7em;font-size:22px;font-weight:bold',
  h2: 'margin:1.4em 0 .7em;font-size:20px;font-weight:bold',
  h3: 'margin:1.2em 0 .6em;font-size:18px;font-weight:bold',
  h4: 'margin:1em 0 .5em;font-weight:bold',
  h5: 'margin:1em 0 .5em;font-weight:bold',
  h6: 'margin:1em 0 .5em;font-weight:bold',
  blockquote: 'margin:1em 0;padding-left:1em;border-left:3px solid #ddd;color:#666',
  ul: 'margin:0 0 1em;padding-left:1.5em',
  ol: 'margin:0 0 1em;padding-left:1.5em',
  pre: 'margin:1em 0;padding:1em;background:#f6f8fa;font-size:13px;white-space:pre-wrap',
  code: 'padding:0 .2em;background:#f6f8fa',
  table: 'margin:1em 0;width:100%;border-collapse:collapse;font-size:14px',
  th: 'padding:4px;border:1px solid #ddd;background:#f6f8fa',
  td: 'padding:4px;border:1px solid #ddd',
  hr: 'margin:1.5em 0;border:0;border-top:1px solid #ddd',
  img: 'max-width:100%',
};

/** The only links that every account may have in an article. */
const ARTICLE_LINK = /^https?:\/\/mp\.weixin\.qq\.com\/s[/?]/i;
/** Text is escaped, so only `articleHtml` can have written this. */
const IMAGE_SLOT = /<img src="(\d+)"/g;

export interface ArticleHtml {
  /** Each image's `src` is its index in `images`, until `withImages` fills it in. */
  readonly html: string;
  readonly images: readonly string[];
}

/** Undefined when the Markdown nests too deep. HTML in it stays text. */
export function articleHtml(markdown: string, { styled }: { styled: boolean }): ArticleHtml | undefined {
  const tokens = parser.parse(markdown, {});
  if (tokens.some((token) => token.level > NESTING_MAX)) return undefined;
  const images = new Map<string, number>();
  const notes = new Map<string, number>();
  const open = (tag: string, attributes = '', ownStyle = ''): string => {
    const style = [styled && STYLES[tag], ownStyle].filter(Boolean).join(';');
    return `<${tag}${attributes}${style && ` style="${style}"`}>`;
  };

  const inline = (children: readonly Token[]): string => {
    let linkEnd = '';
    const written = children.map((token) => {
      switch (token.type) {
        case 'link_open': {
          const href = String(token.attrGet('href'));
          if (token.markup === 'linkify' || token.markup === 'autolink') return (linkEnd = '');
          // WeChat drops or refuses other links, so their addresses become notes at the end.
          const isKept = ARTICLE_LINK.test(href);
          if (isKept) linkEnd = '</a>';
          else if (/^(https?|mailto):/i.test(href)) linkEnd = `<sup>[${indexIn(notes, href) + 1}]</sup>`;
          else linkEnd = href && ` (${escapeHtml(readableTarget(href))})`;
          return isKept ? open('a', ` href="${escapeHtml(href)}"`) : '';
        }
        case 'link_close':
          return linkEnd;
        case 'image': {
          const index = indexIn(images, String(token.attrGet('src')));
          return open('img', ` src="${index}" alt="${escapeHtml(token.content)}"`);
        }
        case 'code_inline':
          return `${open('code')}${escapeHtml(token.content)}</code>`;
        case 'softbreak':
        case 'hardbreak':
          return '<br>';
        default:
          if (token.nesting === 0) return escapeHtml(token.content);
          return token.nesting > 0 ? open(token.tag) : `</${token.tag}>`;
      }
    });
    return written.join('');
  };

  /** The number that a browser would give the next item, by the level of its list. */
  const nextNumbers: number[] = [];
  const blocks = tokens.map((token) => {
    if (token.hidden) return '';
    if (token.type === 'inline') return inline(token.children ?? []);
    if (token.type === 'fence' || token.type === 'code_block') {
      return `${open('pre')}${escapeHtml(token.content.trimEnd()).replaceAll('\n', '<br>')}</pre>`;
    }
    if (token.nesting < 0) return `</${token.tag}>`;
    if (token.type === 'list_item_open' && token.info) {
      // A countdown or a tie keeps its numbers.
      const restart =
        Number(token.info) === nextNumbers[token.level - 1] ? '' : `</ol>${open('ol', ` start="${token.info}"`)}`;
      nextNumbers[token.level - 1] = Number(token.info) + 1;
      return restart + open('li');
    }
    const start = token.attrGet('start');
    if (token.type === 'ordered_list_open') nextNumbers[token.level] = Number(start ?? 1);
    return open(token.tag, start === null ? '' : ` start="${start}"`, String(token.attrGet('style') ?? ''));
  });
  if (notes.size > 0) {
    const lines = [...notes].map(([href, index]) => `[${index + 1}] ${escapeHtml(href)}`);
    blocks.push(open('p', '', 'font-size:13px;color:#888'), lines.join('<br>'), '</p>');
  }
  return { html: `${open('section')}${blocks.join('')}</section>`, images: [...images.keys()] };
}

export function withImages(html: string, urls: readonly string[]): string {
  return html.replace(IMAGE_SLOT, (_slot, index: string) => `<img src="${escapeHtml(urls[Number(index)] ?? '')}"`);
}

/** Marks the article, unseen by readers, as one part's own. WeChat may filter the mark out. */
export function withMark(html: string, mark: string): string {
  return html.replace('<section', `<section data-ref="${mark}"`);
}

/** WeChat refuses or garbles a request in which a backslash comes before a `u`. */
function escapeHtml(text: string): string {
  return parser.utils.escapeHtml(text).replace(/\\(?=u)/g, '&#92;');
}

function indexIn(indexes: Map<string, number>, value: string): number {
  const index = indexes.get(value) ?? indexes.size;
  indexes.set(value, index);
  return index;
}
