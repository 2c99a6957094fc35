import { expect, it } from 'vitest';
import { advance, type Place } from './advance.ts';

const event = (cursor: number): any => ({ cursor: String(cursor) });
const page = { items: [3, 5, 8].map(event), next_cursor: '10', more: false };
const fresh: Place = { position: 0, ahead: [], failure: null, enabled: true };
const delivered = (cursor: number) => ({ kind: 'delivered' as const, event: event(cursor) });
const failed = (cursor: number, retryAfterMs?: number) => ({
  kind: 'failed' as const,
  event: event(cursor),
  cause: 'HTTP 503',
  retryAfterMs,
});
const waitS = ({ failure }: Place) => Date.parse(failure!.retry_at!) / 1000;

it('stops before a failed event, remembers those that got past it, and then moves past the filtered ones', () => {
  const held = advance(fresh, page, [delivered(3), failed(5), delivered(8)], 0);
  expect(held).toMatchObject({ position: 4, ahead: ['8'], failure: { cursor: '5', tries: 1 } });
  expect(advance(held, { ...page, items: [5, 8].map(event) }, [delivered(5)], 0)).toEqual({ ...fresh, position: 10 });
});

it('backs off to ten minutes and never gives up', () => {
  let place = fresh;
  const waits = Array.from({ length: 8 }, () => waitS((place = advance(place, page, [failed(3)], 0))));
  expect(waits).toEqual([1, 5, 15, 60, 300, 600, 600, 600]);
  expect(place).toMatchObject({ position: 2, enabled: true });
});

it('honours Retry-After, up to an hour', () => {
  expect([30_000, 1e9].map((ms) => waitS(advance(fresh, page, [failed(3, ms)], 0)))).toEqual([30, 3600]);
});
