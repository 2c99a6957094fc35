import { expect, it } from 'vitest';
import { takeTurn, UNUSED } from './pace.ts';

const RATES = [
  { count: 5, perMs: 1000 },
  { count: 100, perMs: 60_000 },
];

it('serves a backlog within every rate, at nearly full speed, waking each waiter only a few times', () => {
  let pace = UNUSED;
  let asks = 0;
  const waiting = Array<number>(1000).fill(0);
  const given: number[] = [];
  while (waiting.length > 0) {
    const now = waiting.sort((a, b) => b - a).pop()!;
    const turn = takeTurn(pace, RATES, false, now);
    pace = turn.pace;
    asks++;
    if (turn.againAt === undefined) given.push(now);
    else waiting.push(turn.againAt);
  }
  for (const { count, perMs } of RATES) {
    expect(Math.min(...given.slice(count).map((at, index) => at - given[index]!))).toBeGreaterThan(perMs);
  }
  expect(given.at(-1)).toBeLessThan(12 * 60_000);
  expect(asks).toBeLessThan(5000);
});

it('keeps half of a quota from calls that can wait', () => {
  const rates = [{ count: 4, perMs: 60_000 }];
  let pace = UNUSED;
  const granted = [true, true, true, false, false, false].map((spare) => {
    const turn = takeTurn(pace, rates, spare, 0);
    pace = turn.pace;
    return turn.againAt === undefined;
  });
  expect(granted).toEqual([true, true, false, true, true, false]);
});
