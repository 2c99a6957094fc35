import type { Post, Prepared } from '../adapter.ts';
import type { Dialect } from './dialect.ts';
import { parseLines, type Line } from './lines.ts';
import { NESTING_MAX } from './parser.ts';
import { splitLines } from './split.ts';

/** What a group robot may send in a minute, and more than anyone reads. */
export const PARTS_MAX = 20;
export const POST_CHARS_MAX = 200_000;
/** A longer title opens the first message instead of heading each. */
const REPEATED_TITLE_CHARS_MAX = 100;

export interface Layout<Payload> {
  readonly dialect: Dialect;
  /** The platform's limit, in the dialect's unit. */
  readonly sizeMax: number;
  /** A word that the platform wants in every message. */
  readonly keyword?: string;
  /** Makes a message of a literal heading and a written body; either may be empty. */
  build(heading: string, body: string): Payload;
  /** The size of a message as the platform counts it against `sizeMax`. */
  sizeOf(payload: Payload): number;
}

/** Converts a post into messages that each fit, headed by its title and, if there are several, by their number. */
export function renderMessages<Payload>(post: Post, layout: Layout<Payload>): Prepared<Payload[]> {
  if (post.title.length + post.text.length > POST_CHARS_MAX) {
    return refuse('content_too_long', `The post is longer than ${POST_CHARS_MAX} characters.`, SHORTEN);
  }
  const parsed = parseLines(post.text.toWellFormed());
  if (!parsed) {
    return refuse('content_rejected', `Lists or quotes nest more than ${NESTING_MAX / 2} deep.`, 'Flatten them.');
  }
  const title = post.title
    .toWellFormed()
    .replace(/[\s\0]+/g, ' ')
    .trim();
  const repeated = title.length > REPEATED_TITLE_CHARS_MAX ? '' : title;
  const lines: Line[] = repeated === title ? parsed : [{ spans: [{ text: title, bold: true }] }, ...parsed];
  const keyword = layout.keyword && !repeated.includes(layout.keyword) ? layout.keyword : '';
  const heading = (numbering: string): string => [keyword, repeated, numbering].filter(Boolean).join(' ');

  const sample = layout.dialect.write({ spans: [{ text: '.' }] });
  const split = (numbering: string, partsMax: number): ReturnType<typeof splitLines> => {
    const frameSize = layout.sizeOf(layout.build(heading(numbering), sample)) - layout.dialect.measure(sample);
    return splitLines(lines, layout.dialect, layout.sizeMax - frameSize, partsMax);
  };
  const whole = split('', 1);
  const bodies = typeof whole === 'string' ? split(`(${PARTS_MAX}/${PARTS_MAX})`, PARTS_MAX) : whole;

  if (bodies === 'too_many_parts') {
    return refuse('content_too_long', `The post needs more than ${PARTS_MAX} messages on this platform.`, SHORTEN);
  }
  if (bodies === 'unbreakable') {
    return refuse('content_too_long', 'One link or character is longer than a whole message.', 'Shorten the link.');
  }
  if (bodies.length === 0 && !title) return refuse('content_empty', 'The post is empty.', 'Give it a title or text.');
  if (bodies.length <= 1) return { ok: true, payload: [layout.build(heading(''), bodies[0] ?? '')] };
  return {
    ok: true,
    payload: bodies.map((body, index) => layout.build(heading(`(${index + 1}/${bodies.length})`), body)),
  };
}

/** For platforms whose messages have no title field: the heading as a bold first line. */
export function underHeading(dialect: Dialect, heading: string, body: string): string {
  const first = heading && dialect.write({ spans: [{ text: heading, bold: true }] });
  return [first, body].filter(Boolean).join(dialect.separator);
}

const SHORTEN = 'Shorten it, or post a summary with a link to the rest.';

function refuse(code: string, message: string, whatToDo: string): Prepared<never> {
  return { ok: false, error: { class: 'content', code, message, whatToDo } };
}
