/** Sizes are in UTF-8 bytes, which follow model tokens about equally in Chinese and English. */
export const PASSAGE_BYTES_MAX = 1500;
/** A heading starts a new passage unless the one before would be a mere scrap. */
const SECTION_BYTES_MIN = 200;
const HEADING_CHARS_MAX = 100;
const FENCE_OR_HEADING = /^(?:(```|~~~).*|(#{1,6})[ \t]+(\S.*))$/gm;
/** Where to cut, best first: after a paragraph, a sentence, a line, a clause, a word. */
const BREAKS = [/\n\s*\n/g, /[。！？][”’」』）]*|[.!?]["')]*\s/g, /\n/g, /[，；、]|[,;]\s/g, /\s/g];

export interface PassageText {
  /** The Markdown headings above it, outermost first, such as "Refunds > By card". */
  readonly section: string;
  readonly text: string;
}

/** Cuts a document into passages that together hold all of its text, once. */
export function cutIntoPassages(document: string): PassageText[] {
  return sectionsOf(document.replace(/\r\n?/g, '\n')).flatMap(({ section, text }) =>
    cutEvenly(text.trim()).map((piece) => ({ section, text: piece })),
  );
}

function sectionsOf(document: string): PassageText[] {
  const sections: PassageText[] = [];
  const headings: string[] = [];
  let start = 0;
  /** The headings that stand above all the words since `start`. */
  let above: string[] = [];
  let openFence: string | undefined;
  for (const { 1: fence, 2: marks, 3: heading = '', index } of document.matchAll(FENCE_OR_HEADING)) {
    if (fence && (openFence ?? fence) === fence) openFence = openFence ? undefined : fence;
    if (openFence || !marks) continue;
    const text = document.slice(start, index);
    const isScrap = Buffer.byteLength(text) < SECTION_BYTES_MIN;
    if (!isScrap) {
      sections.push({ section: above.join(' > '), text });
      start = index;
    }
    headings.length = marks.length;
    headings[marks.length - 1] = heading.slice(0, HEADING_CHARS_MAX).toWellFormed().trim();
    const path = headings.filter(Boolean);
    above = isScrap && text.replace(FENCE_OR_HEADING, '').trim() ? sharedStart(above, path) : path;
  }
  return [...sections, { section: above.join(' > '), text: document.slice(start) }];
}

function sharedStart(a: readonly string[], b: readonly string[]): string[] {
  const parting = a.findIndex((heading, depth) => heading !== b[depth]);
  return a.slice(0, parting === -1 ? undefined : parting);
}

/** Pieces of about one size, so that none is a short tail without context. */
function cutEvenly(text: string): string[] {
  const pieces: string[] = [];
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length;) {
    const left = bytes.length - start;
    let end = Math.min(start + PASSAGE_BYTES_MAX, bytes.length);
    while (isContinuationByte(bytes[end])) end--;
    const room = bytes.toString('utf8', start, end);
    const evenShare = left / Math.ceil(left / PASSAGE_BYTES_MAX) / PASSAGE_BYTES_MAX;
    const piece = end === bytes.length ? room : room.slice(0, breakNear(room, room.length * evenShare));
    start += Buffer.byteLength(piece);
    pieces.push(piece.trim());
  }
  return pieces.filter(Boolean);
}

function isContinuationByte(byte: number | undefined): boolean {
  return byte !== undefined && byte >> 6 === 0b10;
}

function breakNear(text: string, wanted: number): number {
  for (const pattern of BREAKS) {
    const [nearest] = Array.from(text.matchAll(pattern), (match) => match.index + match[0].length)
      .filter((at) => at >= wanted / 2)
      .sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    if (nearest !== undefined) return nearest;
  }
  return text.length;
}
