import { Best, type Scored } from './best.ts';
import { COUNT_BITS, COUNT_MAX, postingsOf, SEGMENT_PASSAGES_MAX, type Segment } from './segment.ts';
import { visitTerms, type Term, type TermKind } from './terms.ts';

/** BM25's usual constants: how soon repeats stop counting, and how much length is held against a passage. */
const K1 = 1.2;
const B = 0.75;
const TITLE_BONUS = 0.5;
/** A Chinese word gives three terms or more where an English word gives one. */
const KIND_WEIGHTS: Record<TermKind, number> = { word: 2, pair: 1, character: 1 };
/** Documents seldom ask, so these would pass for rare and telling terms. */
const QUESTION_WORDS =
  /为什么|什么样?|怎么样?|怎样|如何|哪[个些里儿一]?|多少|请问|谁|[吗呢](?!\p{L})|\b(?:what|which|whom|why|how|where|when)\b/giu;

/** By slot, for the segment in hand. Ranking never yields, so all searches can share them. */
const scores = new Float64Array(SEGMENT_PASSAGES_MAX);
const dampings = new Float64Array(SEGMENT_PASSAGES_MAX);

export interface LiveSegment extends Segment {
  /** By slot: 1 once the passage was replaced or deleted. */
  readonly removed: Uint8Array;
  /** How many passages remain, and their length together. */
  readonly remaining: { readonly passages: number; readonly length: number };
}

export function withoutPassages(segment: Segment, gone: ReadonlySet<number>): LiveSegment {
  const removed = Uint8Array.from(segment.passageIds, (id) => Number(gone.has(id)));
  const lengths = segment.lengths.filter((_length, slot) => !removed[slot]);
  return {
    ...segment,
    removed,
    remaining: { passages: lengths.length, length: lengths.reduce((sum, one) => sum + one, 0) },
  };
}

export interface KeywordRanking {
  readonly candidates: readonly Scored[];
  /** What each term of the query is worth in this collection. */
  readonly weights: ReadonlyMap<Term, number>;
}

/** BM25 over the passages that remain: the same scores whatever the order of writes and merges that led here. */
export function rankByKeywords(segments: readonly LiveSegment[], query: string, size: number): KeywordRanking {
  const passages = segments.reduce((sum, { remaining }) => sum + remaining.passages, 0);
  const meanLength = segments.reduce((sum, { remaining }) => sum + remaining.length, 0) / passages;
  const weights = new Map<Term, number>();
  for (const [term, kind] of termsOfQuery(query)) {
    const holders = segments.reduce((sum, segment) => sum + countHolders(segment, term), 0);
    if (holders > 0) weights.set(term, KIND_WEIGHTS[kind] * Math.log(1 + (passages - holders + 0.5) / (holders + 0.5)));
  }
  const best = new Best(size);
  for (const segment of segments) {
    scores.fill(0);
    setDampings(segment, meanLength);
    for (const [term, weight] of weights) addScores(postingsOf(segment, term), weight * (K1 + 1));
    offerScores(segment, best);
  }
  return { candidates: best.items, weights };
}

/**
 * A query that names a title in full is about that document, more than about those that mention it often.
 * The bonus is the worth of the title's terms in the query, and falls away as more of the title goes unnamed.
 */
export function titleBonus(title: string, weights: KeywordRanking['weights']): number {
  const terms = new Set<Term>();
  visitTerms(title, (term) => terms.add(term));
  const named = [...terms].flatMap((term) => weights.get(term) ?? []);
  const worth = named.reduce((sum, weight) => sum + weight, 0);
  return worth === 0 ? 0 : TITLE_BONUS * worth * (named.length / terms.size) ** 2;
}

function termsOfQuery(query: string): Map<Term, TermKind> {
  const terms = new Map<Term, TermKind>();
  visitTerms(query.replace(QUESTION_WORDS, ' '), (term, kind) => terms.set(term, kind));
  if (terms.size === 0) visitTerms(query, (term, kind) => terms.set(term, kind));
  return terms;
}

function countHolders(segment: LiveSegment, term: Term): number {
  const postings = postingsOf(segment, term);
  let holders = postings.length;
  if (segment.remaining.passages === segment.lengths.length) return holders;
  for (let at = 0; at < postings.length; at++) holders -= segment.removed[(postings[at] ?? 0) >> COUNT_BITS] ?? 0;
  return holders;
}

function setDampings({ lengths }: Segment, meanLength: number): void {
  const perLength = (K1 * B) / meanLength;
  for (let slot = 0; slot < lengths.length; slot++) dampings[slot] = K1 * (1 - B) + perLength * (lengths[slot] ?? 0);
}

function addScores(postings: Uint16Array, weight: number): void {
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const slot = posting >> COUNT_BITS;
    const count = posting & COUNT_MAX;
    scores[slot] = (scores[slot] ?? 0) + (weight * count) / (count + (dampings[slot] ?? 0));
  }
}

function offerScores({ removed, passageIds }: LiveSegment, best: Best): void {
  for (let slot = 0; slot < removed.length; slot++) {
    if (!removed[slot]) best.offer(passageIds[slot] ?? 0, scores[slot] ?? 0);
  }
}
