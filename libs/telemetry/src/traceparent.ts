import { randomUUID } from 'node:crypto';

const TRACEPARENT = /^00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}$/;

export function isTraceparent(value: unknown): value is string {
  return typeof value === 'string' && TRACEPARENT.test(value);
}

/** Built on UUIDs because Node draws their randomness in bulk. */
export function newTraceparent(): string {
  return traceparentIn(randomUUID().replaceAll('-', ''));
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}

/** Joins a trace of which only the id is known. */
export function traceparentIn(traceId: string): string {
  return `00-${traceId}-${traceId.slice(16)}-01`;
}
