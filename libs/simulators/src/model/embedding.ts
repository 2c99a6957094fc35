import { createHash } from 'node:crypto';

/**
 * A unit vector of hashed words and Chinese characters. Texts that share words come out close,
 * which is enough to test retrieval; it knows nothing of meaning.
 */
export function embed(text: string, dimensions: number): number[] {
  const vector = Array.from({ length: dimensions }, () => 0);
  for (const term of text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\d+/gu) ?? [text]) {
    const slot = createHash('sha1').update(term).digest().readUInt32BE() % dimensions;
    vector[slot] = (vector[slot] ?? 0) + 1;
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
