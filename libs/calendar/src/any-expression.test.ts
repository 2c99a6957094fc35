import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compileTiming, describeTiming } from './index.ts';

const PIECES = '* ? / - , # L W 0 1 2 5 7 9 31 60 MON SUN FEB @daily ＊ \0 \ud800 😀'.split(' ');
const odd = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 4 });
const sound = fc.constantFrom('0 9 * * 1-5', '*/5 * 1 2 *', '0 0 9 ? * 2#1', '0 0 9 L * ?', '0 0 9 1W * ? 2028');
const timings = fc.record({
  cron: fc.tuple(sound, fc.nat(6), odd).map(([cron, at, field]) => cron.split(' ').toSpliced(at, 1, field).join(' ')),
  dialect: fc.constantFrom(undefined, 'unix' as const, 'quartz' as const),
  timezone: fc.constantFrom('UTC', 'America/New_York'),
});

it('refuses a damaged expression with its cause, or else describes it and moves only forward', () => {
  let taken = 0;
  const property = fc.property(timings, (timing) => {
    const compiled = compileTiming(timing, 'seed');
    if (!compiled.ok) {
      expect(compiled.code).toMatch(/^(cron_invalid|dialect_ambiguous|timing_invalid)$/);
      return;
    }
    taken++;
    expect(JSON.stringify(describeTiming(timing))).not.toMatch(/undefined|NaN/);
    let after = new Date('2027-03-13T00:00:00Z');
    for (let step = 0, slot; step < 3 && (slot = compiled.recurrence.next(after)); step++, after = slot)
      expect(slot.getTime()).toBeGreaterThan(after.getTime());
  });
  fc.assert(property, {
    seed: 1,
    numRuns: 2000,
    examples: [[{ cron: '0 9 * * MON#L', dialect: undefined, timezone: 'UTC' }]],
  });
  expect(taken).toBeGreaterThan(30);
});
