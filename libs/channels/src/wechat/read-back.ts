import { hash } from 'node:crypto';
import { Parser } from 'htmlparser2';
import { z } from 'zod';

/** What must survive WeChat's rewriting of the HTML. */
export interface Fingerprint {
  readonly title: string;
  /** The SHA-256 of the visible text, less its white space. */
  readonly text: string;
  readonly images: number;
  /** Tells this article from another with the same content, if WeChat keeps it. */
  readonly mark?: string;
}

const Item = z.object({
  title: z.string(),
  content: z.string(),
  url: z.string().optional(),
  is_deleted: z.coerce.boolean().optional(),
});

/** A draft or a published article. Ours hold one item. */
export const News = z.object({ news_item: z.array(Item), create_time: z.number().optional().catch(undefined) });

export function fingerprintOf({ title, content }: { title: string; content: string }): Fingerprint {
  const { text, images, mark } = readHtml(content);
  return { title, text: hash('sha256', text), images, mark };
}

/** A title may come back with its signs escaped. */
export function isSameTitle(ours: string, shown: string): boolean {
  return [withoutSpace(shown), readHtml(shown).text].includes(withoutSpace(ours));
}

/** How the shown article differs from ours, in words; undefined when it does not. */
export function differenceOf(ours: Fingerprint, shown: Fingerprint): string | undefined {
  if (!isSameTitle(ours.title, shown.title)) return 'another title';
  if (ours.text !== shown.text) return 'another text';
  if (ours.images !== shown.images) return `${shown.images} images where we sent ${ours.images}`;
  return undefined;
}

function readHtml(html: string): Omit<Fingerprint, 'title'> {
  let text = '';
  let images = 0;
  let mark: string | undefined;
  new Parser({
    ontext: (piece) => void (text += piece),
    onopentag(name, attributes) {
      if (name === 'img' && (attributes.src || attributes['data-src'])) images += 1;
      mark ??= attributes['data-ref'];
    },
  }).end(html);
  return { text: withoutSpace(text), images, mark };
}

function withoutSpace(text: string): string {
  return text.replace(/[\s\u200B]+/g, '');
}
