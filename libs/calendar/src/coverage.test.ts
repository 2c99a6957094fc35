import { expect, it } from 'vitest';
import { outrunsCalendar, type Timing } from './index.ts';

const MONTH_MS = 30 * 86_400_000;
const daily: Timing = {
  cron: '0 9 * * *',
  timezone: 'Asia/Shanghai',
  calendar: 'cn_workdays',
  calendar_checked_until: '2090-12-31',
};

it.each<[string, Partial<Timing>, string, boolean]>([
  ['with over 30 days known', {}, '2090-12-01T23:00:00+08:00', false],
  ['with under 30 days known', {}, '2090-12-02T01:00:00+08:00', true],
  ['after the known days', {}, '2091-06-01T00:00:00+08:00', true],
  ['without a calendar', { calendar: undefined }, '2091-06-01T00:00:00+08:00', false],
  ['that ends in time', { ends_at: '2090-12-31T23:59:59+08:00' }, '2090-12-20T00:00:00+08:00', false],
  ['that has ended', { ends_at: '2091-02-01T00:00:00+08:00' }, '2091-06-01T00:00:00+08:00', false],
  ['whose only day the calendar rejects', { cron: '0 0 9 1 1 ? 2091' }, '2090-12-20T00:00:00+08:00', true],
])('knows whether a timing %s needs more calendar data', (_name, timing, now, expected) => {
  expect(outrunsCalendar({ ...daily, ...timing }, new Date(now), MONTH_MS)).toBe(expected);
});
