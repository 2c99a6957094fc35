import { Cron } from 'croner';
import { describe, expect, it } from 'vitest';
import { cronerOptions } from './expression.ts';
import { calendarCoversUntil, compileTiming, describeTiming, type Timing } from './index.ts';

const NEW_YORK = 'America/New_York';
const SHANGHAI = 'Asia/Shanghai';

function slots(timing: Partial<Timing>, after: string, count: number, seed = 'a'): string[] {
  const compiled = compileTiming({ timezone: 'UTC', ...timing }, seed);
  if (!compiled.ok) throw new Error(compiled.message);
  const found = [];
  for (let slot: Date | undefined = new Date(after); found.length < count && (slot = compiled.recurrence.next(slot));) {
    found.push(slot.toISOString().slice(0, 19));
  }
  return found;
}
const days = (...query: Parameters<typeof slots>) =>
  slots(...query)
    .map((slot) => slot.slice(5, 10))
    .join(' ');
const times = (...query: Parameters<typeof slots>) =>
  slots(...query)
    .map((slot) => slot.slice(8, 16))
    .join(' ');

describe('expressions', () => {
  // 2027-01-01 is a Friday.
  it.each([
    ['0 9 * * 1-5', undefined, '01-01 01-04 01-05'],
    ['0 0 9 ? * 2-6', 'quartz', '01-01 01-04 01-05'],
    ['0 0 9 ? * MON-FRI', undefined, '01-01 01-04 01-05'],
    ['　０ ９ ＊ ＊ monday – Friday ', undefined, '01-01 01-04 01-05'],
    ['0 0 9 * * 1', 'unix', '01-04 01-11 01-18'],
    ['0 0 9 * * 1', 'quartz', '01-03 01-10 01-17'],
    ['0 9 * * 7', undefined, '01-03 01-10 01-17'],
    ['0 9 * * SAT-MON', undefined, '01-02 01-03 01-04'],
    ['0 9 5 * MON', undefined, '01-04 01-05 01-11'],
    ['0 9 */10 * SUN', undefined, '01-01 01-03 01-10'],
    ['0 0 9 L * ?', undefined, '01-31 02-28 03-31'],
    ['0 0 9 L-2 * ?', undefined, '01-29 02-26 03-29'],
    ['0 0 9 L-1W * ?', undefined, '01-29 02-26 03-30'],
    ['0 0 9 LW * ?', undefined, '01-29 02-26 03-31'],
    ['0 0 9 1W 5,8 ? 2027', undefined, '05-03 08-02'],
    ['0 0 9 ? * 6#3', 'quartz', '01-15 02-19 03-19'],
    ['0 0 9 ? * 6L', 'quartz', '01-29 02-26 03-26'],
    ['@monthly', undefined, '02-01 03-01 04-01'],
    ['0 0 30 2 *', undefined, ''],
  ] as const)('%s (%s) fires on %s', (cron, dialect, expected) => {
    expect(days({ cron, dialect }, '2027-01-01T00:00Z', 3)).toBe(expected);
  });

  it.each([
    [{ cron: '0 0 9 * * 1' }, 'dialect_ambiguous'],
    [{ cron: '0 0 9 ? * 2-6' }, 'dialect_ambiguous'],
    [{ cron: '61 * * * *' }, 'cron_invalid'],
    [{ cron: 'every morning' }, 'cron_invalid'],
    [{ cron: '0 9 * * 1', dialect: 'quartz' }, 'cron_invalid'],
    [{ cron: '0 0 9 1 * MON', dialect: 'quartz' }, 'cron_invalid'],
    [{ cron: '@daily', timezone: 'CST' }, 'timezone_invalid'],
    [{ cron: '@daily', timezone: 'Asia/Beijing' }, 'timezone_invalid'],
    [{}, 'timing_invalid'],
    [{ at: '2027-01-05 09:00' }, 'timing_invalid'],
    [{ cron: '@daily', exclude_dates: ['2027-02-30'] }, 'timing_invalid'],
    [{ cron: '@daily', spread_s: -1 }, 'timing_invalid'],
  ] as const)('refuses %j as %s', (timing, code) => {
    expect(compileTiming({ timezone: 'UTC', ...timing }, 'a')).toMatchObject({ ok: false, code });
  });
});

describe('changes of clocks', () => {
  it.each([
    ['a skipped time when the gap ends', '30 2 * * *', '2027-03-13T12:00Z', '14T07:00 15T06:30 16T06:30'],
    ['a repeated time once', '30 1 * * *', '2027-11-06T12:00Z', '07T05:30 08T06:30 09T06:30'],
    ['no second time when asked inside the repeat', '30 1 * * *', '2027-11-07T06:10Z', '08T06:30 09T06:30 10T06:30'],
    ['an hourly job in both repeated hours', '0 * * * *', '2027-11-07T04:30Z', '07T05:00 07T06:00 07T07:00'],
    ['a yearly job inside the gap', '30 2 14 3 *', '2027-01-01T00:00Z', '14T07:00 14T06:30 14T06:30'],
  ])('fires %s', (_name, cron, after, expected) => {
    expect(times({ cron, timezone: NEW_YORK }, after, 3)).toBe(expected);
  });

  it.each([NEW_YORK, 'Australia/Lord_Howe', 'America/Santiago', 'Asia/Kathmandu'])(
    'gives the same slots by fixed offset as by zone through a year in %s',
    (timezone) => {
      for (const cron of ['30 0,2 * * *', '15 */9 * * *', '0 2 1 */5 *']) {
        const expected = new Cron(cron, { ...cronerOptions('unix'), timezone }).nextRuns(
          cron.includes('*/5') ? 9 : 1100,
          new Date('2027-01-01T00:00Z'),
        );
        expect(slots({ cron, timezone }, '2027-01-01T00:00Z', expected.length)).toEqual(
          expected.map((slot) => slot.toISOString().slice(0, 19)),
        );
      }
    },
  );
});

describe('days', () => {
  const daily = { cron: '0 9 * * *', timezone: SHANGHAI };
  const workdays = { ...daily, calendar: 'cn_workdays' } as const;

  it('skips Chinese holidays and fires on make-up days', () => {
    expect(days(workdays, '2026-02-13T00:00Z', 8)).toBe('02-13 02-14 02-24 02-25 02-26 02-27 02-28 03-02');
    expect(days({ ...daily, calendar: 'cn_days_off' }, '2026-10-06T00:00Z', 3)).toBe('10-06 10-07 10-11');
  });

  it('knows the statutory holidays of a year whose notice it lacks', () => {
    expect(calendarCoversUntil() < '2030').toBe(true);
    const weekdaysOff = { cron: '0 9 * * MON-FRI', timezone: SHANGHAI, calendar: 'cn_days_off' } as const;
    expect(days(weekdaysOff, '2030-01-01T00:00Z', 11)).toBe(
      '01-01 02-04 02-05 04-05 05-01 05-02 06-05 09-12 10-01 10-02 10-03',
    );
  });

  it('applies own inclusions and exclusions, by the day in the zone', () => {
    const own = { ...workdays, include_dates: ['2026-02-16'], exclude_dates: ['2026-02-14'] };
    expect(days(own, '2026-02-13T00:00Z', 3)).toBe('02-13 02-16 02-24');
    const everySecond = { cron: '* * * * * *', timezone: SHANGHAI, exclude_dates: ['2027-01-05'] };
    expect(slots(everySecond, '2027-01-04T15:59:58Z', 2)).toEqual(['2027-01-04T15:59:59', '2027-01-05T16:00:00']);
  });

  it('includes the start and the end, and fires an instant once', () => {
    const bounded = { ...daily, starts_at: '2027-01-05T09:00:00+08:00', ends_at: '2027-01-06T09:00:00+08:00' };
    expect(days(bounded, '2027-01-01T00:00Z', 5)).toBe('01-05 01-06');
    expect(slots({ at: '2027-01-05T09:00:00+08:00' }, '2027-01-01T00:00Z', 5)).toEqual(['2027-01-05T01:00:00']);
  });
});

describe('spreading', () => {
  const timing = { cron: '0 9 * * *', spread_s: 600 };

  it('delays every slot by one amount that never changes', () => {
    // SHA-256 of "a" starts with ca978112, which is 410 modulo 600.
    expect(slots(timing, '2027-01-01T09:00:05Z', 2)).toEqual(['2027-01-01T09:06:50', '2027-01-02T09:06:50']);
  });

  it('fills the window and stays inside it', () => {
    const minutes = Array.from({ length: 200 }, (_, id) =>
      slots(timing, '2027-01-01T00:00Z', 1, `s${id}`)[0]!.slice(11, 16),
    );
    expect([...new Set(minutes)].toSorted()).toEqual(Array.from({ length: 10 }, (_, minute) => `09:0${minute}`));
  });
});

it.each([
  [{ cron: '0 9 * * *' }, 'At 09:00, every day (UTC)', '每天 09:00（UTC）'],
  [{ cron: '0 9 * * 1-5' }, 'At 09:00, Monday through Friday (UTC)', '09:00，星期一至星期五（UTC）'],
  [
    { cron: '0 0 9 ? * 2-6', dialect: 'quartz' },
    'At 09:00, Monday through Friday (UTC)',
    '09:00，星期一至星期五（UTC）',
  ],
  [{ cron: '0 9 1 * MON' }, 'day 1 of the month; and also at 09:00, only on Monday', '1 号；以及 09:00，仅星期一'],
  [{ cron: '0 0 9 LW * ?' }, 'last weekday', '最后一个工作日（指周一至周五）'],
  [{ cron: '0 9 * * 1-5', calendar: 'cn_workdays' }, 'not on moved days', '调休到其他星期的日子不触发'],
  [{ at: '2027-01-05T01:00:00Z', timezone: SHANGHAI }, 'Once at 2027-01-05 09:00', '仅一次，2027-01-05 09:00'],
] as const)('describes %j', (timing, en, zh) => {
  expect(describeTiming({ timezone: 'UTC', ...timing })).toEqual({
    en: expect.stringContaining(en),
    zh: expect.stringContaining(zh),
  });
});
