import { z } from 'zod';
import { parseJson } from '../common/answer.ts';
import { disarmTags, withStrikesSpelled, type Dialect } from '../markdown/dialect.ts';
import type { Line } from '../markdown/lines.ts';

interface TextNode {
  readonly tag: 'text' | 'a';
  readonly text: string;
  readonly href?: string;
  readonly style?: readonly string[];
}

/** Feishu's `post`: a title and lines of nodes. Text and link nodes hold no markup, so nothing in them mentions anyone. */
export interface RichText {
  readonly title: string;
  readonly content: readonly (readonly TextNode[])[];
}

/** Writes each line as the JSON of its nodes. Only apps are documented to take styles. */
export function richTextDialect({ styled, measure }: { styled: boolean; measure: Dialect['measure'] }): Dialect {
  return { separator: ',', measure, write: (line) => JSON.stringify(nodesOf(line, styled)) };
}

/** `body` is what a `richTextDialect` wrote. */
export function richText(heading: string, body: string): RichText {
  const title = disarmTags(heading);
  if (!body) return { title: '', content: [[{ tag: 'text', text: title }]] };
  return { title, content: JSON.parse(`[${body}]`) as TextNode[][] };
}

function nodesOf({ spans, lead = '', quoted, headingLevel }: Line, styled: boolean): TextNode[] {
  const nodes = (styled ? spans : withStrikesSpelled(spans)).map(({ text, href, bold, italic, strike }): TextNode => {
    const style = [(bold || headingLevel) && 'bold', italic && 'italic', strike && 'lineThrough'].filter(
      (name) => typeof name === 'string',
    );
    return {
      tag: href ? 'a' : 'text',
      text: disarmTags(text),
      href,
      style: styled && style.length > 0 ? style : undefined,
    };
  });
  const prefix = (quoted ? '> ' : '') + lead;
  return prefix || nodes.length === 0 ? [{ tag: 'text', text: prefix }, ...nodes] : nodes;
}

const Stored = z.object({
  title: z.string().catch(''),
  content: z.array(z.array(z.object({ text: z.string().catch('') }))),
});
const StoredInAnyShape = z.union([Stored, z.object({ zh_cn: Stored }).transform(({ zh_cn }) => zh_cn)]);

/** The words of a message's `content`. Feishu rearranges nodes and spacing when it stores one, so only these compare. */
export function wordsOf(content: string): string {
  const stored = StoredInAnyShape.safeParse(parseJson(content)).data;
  if (!stored) return '';
  return [stored.title, ...stored.content.flat().map(({ text }) => text)].join('').replace(/\s+/g, '');
}
