import { Best, type Scored } from './best.ts';

/** The usual constant of reciprocal rank fusion: it keeps one list's first place from outweighing agreement. */
const FUSION_OFFSET = 60;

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

/** By cosine, over every vector. */
export function rankByVector(vectors: Iterable<PassageVector>, query: readonly number[], size: number): Scored[] {
  const wanted = unpackVector(0, packVector(query));
  const best = new Best(size);
  for (const { id, values, norm } of vectors) best.offer(id, dot(values, wanted.values) / norm / wanted.norm);
  return best.items;
}

/** Reciprocal rank fusion, which needs no common scale for BM25 and cosine. */
export function fuse(rankings: readonly (readonly Scored[])[]): Scored[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings) {
    for (const [rank, { id }] of ranking.entries())
      scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION_OFFSET + rank + 1));
  }
  return Array.from(scores, ([id, score]) => ({ id, score })).sort((a, b) => b.score - a.score);
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum = (sum + (a[at] ?? 0) * (b[at] ?? 0)) | 0;
  return sum;
}
