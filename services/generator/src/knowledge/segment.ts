import { visitTerms, type Term } from './terms.ts';

/** A posting is 16 bits: the passage's slot in its segment, then how often the term occurs there. */
export const COUNT_BITS = 4;
export const COUNT_MAX = 2 ** COUNT_BITS - 1;
export const SEGMENT_PASSAGES_MAX = 2 ** (16 - COUNT_BITS);
/** A term in the title counts as this many in the text. */
const TITLE_WEIGHT = 3;
const RADIX_BITS = 11;

export interface IndexedPassage {
  readonly id: number;
  readonly title: string;
  readonly section: string;
  readonly text: string;
}

/** An inverted index of some passages. It never changes, so replicas may keep it for as long as it is listed. */
export interface Segment {
  /** By slot. */
  readonly passageIds: Float64Array;
  readonly lengths: Uint32Array;
  /** Ascending as unsigned numbers. The postings of `terms[i]` run from `starts[i]` to `starts[i + 1]`. */
  readonly terms: Uint32Array;
  readonly starts: Uint32Array;
  readonly postings: Uint16Array;
}

export type SegmentBytes = Record<'passage_ids' | 'lengths' | 'terms' | 'starts' | 'postings', Buffer>;

interface Occurrences {
  readonly terms: Uint32Array;
  readonly postings: Uint16Array;
}

export function buildSegment(passages: readonly IndexedPassage[]): Segment {
  const lengths = new Uint32Array(passages.length);
  let found = occurrences(1024);
  let count = 0;
  let posting = 0;

  function note(term: Term): void {
    if (count === found.terms.length) found = occurrences(count * 2, found);
    found.terms[count] = term;
    found.postings[count++] = posting;
  }

  for (const [slot, { title, section, text }] of passages.entries()) {
    const before = count;
    posting = (slot << COUNT_BITS) | TITLE_WEIGHT;
    visitTerms(title, note);
    posting = (slot << COUNT_BITS) | 1;
    visitTerms(`${section}\n${text}`, note);
    lengths[slot] = count - before;
  }
  const sorted = sortByTerm({ terms: found.terms.subarray(0, count), postings: found.postings.subarray(0, count) });
  return { passageIds: Float64Array.from(passages, ({ id }) => id), lengths, ...sumRepeats(sorted) };
}

export function postingsOf({ terms, starts, postings }: Segment, term: Term): Uint16Array {
  const wanted = term >>> 0;
  let low = 0;
  for (let high = terms.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((terms[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return terms[low] === wanted ? postings.subarray(starts[low], starts[low + 1]) : postings.subarray(0, 0);
}

export function encodeSegment({ passageIds, lengths, terms, starts, postings }: Segment): SegmentBytes {
  const bytes = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
    Buffer.from(buffer, byteOffset, byteLength);
  return {
    passage_ids: bytes(passageIds),
    lengths: bytes(lengths),
    terms: bytes(terms),
    starts: bytes(starts),
    postings: bytes(postings),
  };
}

export function decodeSegment({ passage_ids, lengths, terms, starts, postings }: SegmentBytes): Segment {
  // A copy, because a small Buffer is a slice of a pool that it would keep alive.
  const own = (bytes: Buffer): ArrayBuffer => new Uint8Array(bytes).buffer;
  return {
    passageIds: new Float64Array(own(passage_ids)),
    lengths: new Uint32Array(own(lengths)),
    terms: new Uint32Array(own(terms)),
    starts: new Uint32Array(own(starts)),
    postings: new Uint16Array(own(postings)),
  };
}

function occurrences(size: number, first?: Occurrences): Occurrences {
  const made = { terms: new Uint32Array(size), postings: new Uint16Array(size) };
  made.terms.set(first?.terms ?? []);
  made.postings.set(first?.postings ?? []);
  return made;
}

/** A radix sort: it is stable, which keeps each term's slots in order, and takes linear time. */
function sortByTerm(unsorted: Occurrences): Occurrences {
  const size = unsorted.terms.length;
  const mask = 2 ** RADIX_BITS - 1;
  let [from, to] = [unsorted, occurrences(size)];
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    const { terms, postings } = from;
    const next = new Uint32Array(mask + 2);
    for (let at = 0; at < size; at++) {
      const after = (((terms[at] ?? 0) >>> shift) & mask) + 1;
      next[after] = (next[after] ?? 0) + 1;
    }
    for (let digit = 1; digit <= mask; digit++) next[digit] = (next[digit] ?? 0) + (next[digit - 1] ?? 0);
    for (let at = 0; at < size; at++) {
      const term = terms[at] ?? 0;
      const digit = (term >>> shift) & mask;
      const place = next[digit] ?? 0;
      next[digit] = place + 1;
      to.terms[place] = term;
      to.postings[place] = postings[at] ?? 0;
    }
    [from, to] = [to, from];
  }
  return from;
}

/** Compacts in place to one posting for each term and passage. */
function sumRepeats({ terms, postings }: Occurrences): Pick<Segment, 'terms' | 'starts' | 'postings'> {
  const starts = new Uint32Array(terms.length + 1);
  let termCount = 0;
  let postingCount = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    const posting = postings[at] ?? 0;
    if (termCount === 0 || terms[termCount - 1] !== term) {
      terms[termCount] = term;
      starts[termCount++] = postingCount;
    } else {
      const last = postings[postingCount - 1] ?? 0;
      if (last >> COUNT_BITS === posting >> COUNT_BITS) {
        postings[postingCount - 1] = Math.min(last + (posting & COUNT_MAX), last | COUNT_MAX);
        continue;
      }
    }
    postings[postingCount++] = posting;
  }
  starts[termCount] = postingCount;
  return {
    terms: terms.slice(0, termCount),
    starts: starts.slice(0, termCount + 1),
    postings: postings.slice(0, postingCount),
  };
}
