import { compile, type FormatCallback } from 'html-to-text';
import type { Extracted } from './extracted.ts';

/** In Markdown's form, which is where passages are cut. */
const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  const marks = '#'.repeat(Number(element.name?.slice(1)));
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (text) => text && `${marks} ${text.replaceAll('\n', ' ')}`,
  });
};

/** One line a row, so that a value stays beside its label. */
const row: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  for (const [index, cell] of element.children.filter(({ type }) => type === 'tag').entries()) {
    if (index > 0) builder.addInline(' | ');
    walk(cell.children, builder);
  }
  builder.closeBlock({ trailingLineBreaks: 1, blockTransform: (text) => text.replace(/\s+/g, ' ') });
};

// The library would otherwise cut a long page short; the size of a file is limited before it gets here.
const limits = { maxInputLength: Infinity };

const bodyText = compile({
  wordwrap: false,
  limits,
  formatters: { heading, row },
  selectors: [
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, format: 'heading' })),
    ...['title', 'nav', 'noscript', 'template', 'svg', 'img'].map((selector) => ({ selector, format: 'skip' })),
    ...['dt', 'dd', 'figcaption', 'caption', 'summary'].map((selector) => ({ selector, format: 'block' })),
    // Unmarked, an old price would run into the new one, and 10³ would be 103.
    ...['s', 'del', 'strike'].map((selector) => ({
      selector,
      format: 'inlineSurround',
      options: { prefix: '~~', suffix: '~~' },
    })),
    { selector: 'sup', format: 'inlineSurround', options: { prefix: '^(', suffix: ')' } },
    { selector: 'tr', format: 'row' },
    { selector: 'a', options: { ignoreHref: true } },
  ],
});

const titleText = compile({
  wordwrap: false,
  limits: { ...limits, maxBaseElements: 1 },
  baseElements: { selectors: ['title'], returnDomByDefault: false },
});

export function readHtml(html: string): Extracted {
  return { title: titleText(html) || undefined, text: bodyText(html) };
}
