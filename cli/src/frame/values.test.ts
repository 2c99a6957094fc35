import { expect, it } from 'vitest';
import { time } from './values.ts';

it('reads "now" as a time', () => {
  const [before, now] = [Date.now(), Date.parse(time('now'))];
  expect(now).toBeGreaterThanOrEqual(before);
  expect(now).toBeLessThanOrEqual(Date.now());
});

it.each(['+999999999w', '2027-02-30', 'tomorrow'])('says how to write a time in place of %s', (text) => {
  expect(() => time(text)).toThrow('Give a time such as');
});
