import { expect, it } from 'vitest';
import { retryAt } from './progress.ts';

const now = new Date('2027-01-04T08:00:00Z');
const run: any = { not_after: '2027-01-04T09:00:00.000Z' };

it.each([
  ['a minute', 60_000, new Date('2027-01-04T08:01:00Z')],
  ['a day', 86_400_000, undefined],
  ['a clock reading in milliseconds', now.getTime() * 1000, undefined],
  ['more than a date can hold', 1e20, undefined],
])('waits only within the run’s time when a platform asks for %s', (_name, retryAfterMs, at) => {
  const error = { class: 'retry', code: 'rate_limited', message: '', whatToDo: '', retryAfterMs } as const;
  expect(retryAt(error, 0, run, now)).toEqual(at);
});
