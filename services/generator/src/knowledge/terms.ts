import { stemmer } from 'stemmer';

/** Scripts that put no spaces between words, or (Korean) glue particles to them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}`;
/** Letters and digits part, so that "GPT4" and "GPT-4" match. */
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|\p{Nd}+|(?:[^\P{L}${UNSPACED}]\p{M}*)+`, 'gu');
const STEMS_KEPT_MAX = 50_000;

/** A 32-bit hash stands for each term, so an index holds no strings. */
export type Term = number;
export type TermKind = 'word' | 'character' | 'pair';

const stems = new Map<string, Term>();

/**
 * Visits the terms of a text in order: stemmed words, and in Chinese each character and each pair of neighbours.
 * Pairs need no dictionary, so new names and jargon match. Stored indexes depend on this function's output.
 */
export function visitTerms(text: string, visit: (term: Term, kind: TermKind) => void): void {
  for (const [run, unspaced] of text.normalize('NFKC').toLowerCase().matchAll(RUN)) {
    if (unspaced === undefined) {
      visit(wordTerm(run), 'word');
      continue;
    }
    for (let at = 0, before = 0; at < run.length; at++) {
      const code = run.codePointAt(at) ?? 0;
      if (code > 0xffff) at++;
      const character = mix(0, code);
      visit(character, 'character');
      if (before !== 0) visit(mix(before, code), 'pair');
      before = character;
    }
  }
}

function wordTerm(word: string): Term {
  let term = stems.get(word);
  if (term === undefined) {
    const stem = stemmer(word.normalize('NFD').replace(/[\u0300-\u036f]/g, ''));
    term = 1;
    for (let at = 0; at < stem.length; at++) term = mix(term, stem.charCodeAt(at));
    if (stems.size >= STEMS_KEPT_MAX) stems.clear();
    stems.set(word, term);
  }
  return term;
}

/** Signed, because V8 keeps such integers unboxed. */
function mix(hash: number, code: number): Term {
  const spread = Math.imul(hash ^ code, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b);
}
