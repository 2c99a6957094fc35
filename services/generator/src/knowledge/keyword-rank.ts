import { Best, type Scored } from './best.ts';
import { COUNT_BITS, COUNT_MAX, postingsOf, type Segment } from './segment.ts';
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

export interface LiveSegment extends Segment {
  /** By slot: 1 once the passage was replaced or deleted. */
  readonly removed: Uint8Array;
}

export interface KeywordRanking {
  readonly candidates: readonly Scored[];
  /** What each term of the query is worth in this collection. */
  readonly weights: ReadonlyMap<Term, number>;
}

/** BM25 over the passages that remain: the same scores whatever the order of writes and merges that led here. */
export function rankByKeywords(segments: readonly LiveSegment[], query: string, size: number): KeywordRanking {
  const { passages, meanLength } = measure(segments);
  const weights = new Map<Term, number>();
  for (const [term, kind] of termsOfQuery(query)) {
    const holders = segments.reduce((sum, segment) => sum + countHolders(segment, term), 0);
    if (holders > 0) weights.set(term, KIND_WEIGHTS[kind] * Math.log(1 + (passages - holders + 0.5) / (holders + 0.5)));
  }
  const best = new Best(size);
  for (const segment of segments) {
    const scores = new Float64Array(segment.lengths.length);
    for (const [term, weight] of weights) addScores(scores, segment, term, weight, meanLength);
    for (let slot = 0; slot < scores.length; slot++) {
      if (!segment.removed[slot]) best.offer(segment.passageIds[slot] ?? 0, scores[slot] ?? 0);
    }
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

function measure(segments: readonly LiveSegment[]): { passages: number; meanLength: number } {
  let passages = 0;
  let length = 0;
  for (const { lengths, removed } of segments) {
    for (let slot = 0; slot < lengths.length; slot++) {
      if (removed[slot]) continue;
      passages++;
      length += lengths[slot] ?? 0;
    }
  }
  return { passages, meanLength: length / passages };
}

function countHolders(segment: LiveSegment, term: Term): number {
  const postings = postingsOf(segment, term);
  let holders = postings.length;
  for (let at = 0; at < postings.length; at++) holders -= segment.removed[(postings[at] ?? 0) >> COUNT_BITS] ?? 0;
  return holders;
}

function addScores(scores: Float64Array, segment: Segment, term: Term, weight: number, meanLength: number): void {
  const postings = postingsOf(segment, term);
  const perLength = (K1 * B) / meanLength;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const slot = posting >> COUNT_BITS;
    const count = posting & COUNT_MAX;
    const damping = K1 * (1 - B) + perLength * (segment.lengths[slot] ?? 0);
    scores[slot] = (scores[slot] ?? 0) + (weight * count * (K1 + 1)) / (count + damping);
  }
}
