import { Best, type Scored } from './best.ts';

export interface PassageVector {
  readonly id: number;
  readonly values: Int8Array;
  readonly norm: number;
}

/** One byte a dimension. The scale is dropped, since only the direction counts. */
export function packVector(values: readonly number[]): Buffer {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Buffer.from(Int8Array.from(values, (value) => Math.round((value / largest) * 127)).buffer);
}

export function unpackVector(id: number, bytes: Buffer): PassageVector {
  const values = new Int8Array(bytes);
  return { id, values, norm: Math.sqrt(dot(values, values)) };
}

/** The nearest by cosine, over every vector, together with the passages in `alsoIds` however far they are. */
export function rankByVector(
  vectors: Iterable<PassageVector>,
  query: readonly number[],
  size: number,
  alsoIds: ReadonlySet<number>,
): Scored[] {
  const wanted = unpackVector(0, packVector(query));
  const [best, also] = [new Best(size), new Best(alsoIds.size)];
  for (const { id, values, norm } of vectors) {
    const cosine = dot(values, wanted.values) / norm / wanted.norm;
    best.offer(id, cosine);
    if (alsoIds.has(id)) also.offer(id, cosine);
  }
  return [...best.items, ...also.items].sort((a, b) => b.score - a.score);
}

/**
 * The mean of the two scores, each scaled to its list, best first. Fusing ranks instead would forget by how far an
 * exact match, such as a product code, leads. Cosines bunch together, so their scale starts at the lowest.
 */
export function fuse(byKeywords: readonly Scored[], byVector: readonly Scored[]): Scored[] {
  const scores = new Map(byKeywords.map(({ id, score }) => [id, score / (byKeywords[0]?.score ?? 1)]));
  const [highest, lowest] = [byVector[0]?.score ?? 0, byVector.at(-1)?.score ?? 0];
  for (const [id, cosine] of new Map(byVector.map(({ id, score }) => [id, score]))) {
    scores.set(id, (scores.get(id) ?? 0) + (highest > lowest ? (cosine - lowest) / (highest - lowest) : 1));
  }
  return Array.from(scores, ([id, sum]) => ({ id, score: sum / 2 })).sort((a, b) => b.score - a.score);
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum = (sum + (a[at] ?? 0) * (b[at] ?? 0)) | 0;
  return sum;
}
