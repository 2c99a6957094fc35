import type { Dialect } from './dialect.ts';
import type { Line } from './lines.ts';

export type Split = readonly string[] | 'too_many_parts' | 'unbreakable';

const graphemes = new Intl.Segmenter();
const PAUSE = /[\s。！？；，、]/;
/** How far before the last character that fits a pause is looked for. */
const PAUSE_REACH = 80;

/**
 * Packs lines into written parts of at most `room` each. Lines are cut before they are written, so every part
 * closes its own formatting. A line is cut only if it fits no part, and never inside a link or a grapheme.
 */
export function splitLines(lines: readonly Line[], dialect: Dialect, room: number, partsMax: number): Split {
  const separatorSize = dialect.measure(dialect.separator);
  const fencesSize = dialect.fence ? 2 * (dialect.measure(dialect.fence) + separatorSize) : 0;
  const sizeAfter = (previous: Line | undefined, line: Line): number => {
    // Writing all the rest of a huge line again for every part would take seconds.
    if (line.spans.reduce((length, span) => length + span.text.length, 0) > room) return Infinity;
    const framing = (previous ? separatorSize : 0) + (line.code && !previous?.code ? fencesSize : 0);
    return dialect.measure(dialect.write(line)) + framing;
  };

  const parts: string[] = [];
  let part: Line[] = [];
  let left = room;
  const closePart = (): void => {
    const kept = part.slice(0, part.findLastIndex((line) => line.spans.length > 0) + 1);
    if (kept.length > 0) parts.push(writePart(kept, dialect));
    part = [];
    left = room;
  };

  for (let line of lines) {
    if (part.length === 0 && line.spans.length === 0 && !line.lead) continue;
    let size = sizeAfter(part.at(-1), line);
    while (size > left && parts.length <= partsMax) {
      if (sizeAfter(undefined, line) > room) {
        const cut = findCut(line, left, (head) => sizeAfter(part.at(-1), head) <= left);
        if (cut === 0 && part.length === 0) return 'unbreakable';
        // A few characters at the end of a part read worse than a line that opens the next.
        if (cut >= PAUSE_REACH || part.length === 0) {
          part.push(sliceLine(line, 0, cut));
          line = { ...sliceLine(line, cut, Infinity), lead: '' };
        }
      }
      closePart();
      size = sizeAfter(undefined, line);
    }
    if (parts.length > partsMax) return 'too_many_parts';
    if (part.length === 0 && line.spans.length === 0 && !line.lead) continue;
    part.push(line);
    left -= size;
  }
  closePart();
  return parts.length > partsMax ? 'too_many_parts' : parts;
}

function writePart(lines: readonly Line[], dialect: Dialect): string {
  const { fence } = dialect;
  return lines
    .flatMap((line, index) => [
      ...(fence && line.code && !lines[index - 1]?.code ? [fence] : []),
      dialect.write(line),
      ...(fence && line.code && !lines[index + 1]?.code ? [fence] : []),
    ])
    .join(dialect.separator);
}

/** The offset at which to cut so that the head fits; 0 if there is none. No character is smaller than one unit. */
function findCut(line: Line, room: number, fits: (head: Line) => boolean): number {
  const text = line.spans.map((span) => span.text).join('');
  let low = 0;
  let high = Math.min(room, text.length - 1);
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(sliceLine(line, 0, middle))) low = middle;
    else high = middle - 1;
  }
  // A shorter head can be written longer, when it ends in a character that then needs disarming.
  for (let cut = boundaryAtOrBefore(line, text, low); cut > 0; cut = boundaryAtOrBefore(line, text, cut - 1)) {
    if (fits(sliceLine(line, 0, cut))) return cut;
  }
  return 0;
}

function boundaryAtOrBefore(line: Line, text: string, offset: number): number {
  for (let index = offset; index > Math.max(0, offset - PAUSE_REACH); index -= 1) {
    // A pause in the label of a link that opens the line leaves no head.
    if (PAUSE.test(text.charAt(index - 1))) return startOfUnit(line, text, index) || startOfUnit(line, text, offset);
  }
  return startOfUnit(line, text, offset);
}

/** Where the grapheme or link that holds an offset starts. */
function startOfUnit(line: Line, text: string, offset: number): number {
  const cut = graphemes.segment(text.slice(0, offset + 2)).containing(offset)?.index ?? 0;
  let start = 0;
  for (const span of line.spans) {
    if (start + span.text.length > cut) return span.href ? start : cut;
    start += span.text.length;
  }
  return cut;
}

function sliceLine(line: Line, from: number, to: number): Line {
  const spans = [];
  let start = 0;
  for (const span of line.spans) {
    if (start >= to) break;
    const text = span.text.slice(Math.max(0, from - start), to - start);
    if (text) spans.push(text.length === span.text.length ? span : { ...span, text });
    start += span.text.length;
  }
  return { ...line, spans };
}
