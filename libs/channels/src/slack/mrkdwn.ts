import {
  disarmMarks,
  isBareLink,
  joinStyled,
  wrap,
  ZERO_WIDTH_SPACE,
  type Dialect,
  type StyleMark,
} from '../markdown/dialect.ts';
import type { Span } from '../markdown/lines.ts';

const EMOJI =
  /[#*\d]\uFE0F?\u20E3|[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u{E0020}-\u{E007F}]|\uFE0F|\u200D/u;
const MARKS: readonly StyleMark[] = [
  ['bold', '*'],
  ['italic', '_'],
  ['strike', '~'],
];

/** Slack counts characters; UTF-16 units are never fewer. */
export const MRKDWN: Dialect = {
  separator: '\n',
  fence: '```',
  measure: (written) => written.length,
  write({ spans, lead = '', quoted, headingLevel, code }) {
    if (code) return escape(spans.map(({ text }) => text).join('')).replace(/`(?=``)/g, `\`${ZERO_WIDTH_SPACE}`);
    const written = spans.map((span) => ({ ...span, bold: span.bold || !!headingLevel, text: writeSpan(span) }));
    return (quoted ? '> ' : '') + lead + joinStyled(written, MARKS);
  },
};

/** These three are all that Slack has escapes for, and every mention needs a `<`. */
function escape(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function writeSpan(span: Span): string {
  if (span.href) return isBareLink(span) ? `<${escape(span.href)}>` : `<${escape(span.href)}|${escape(span.text)}>`;
  return span.code && !span.text.includes('`') ? wrap(escape(span.text), '`') : escape(disarmMarks(span.text));
}

/** Whether stored text holds all that was sent, given that Slack may link addresses and spell emoji as `:names:`. */
export function showsText(stored: string, sent: string): boolean {
  const words = (text: string): string => text.replace(/<(?:[^<>|]*\|)?([^<>]*)>/g, '$1').replace(/\s+/g, '');
  const shown = words(stored);
  let position = 0;
  for (const piece of words(sent).split(EMOJI)) {
    const found = shown.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return true;
}
