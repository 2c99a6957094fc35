import { Cron, CronPattern, type CronOptions } from 'croner';
import { refuse, type Dialect, type TimingRefusal } from './timing.ts';

/** A cron expression, checked and brought into the form that croner runs. */
export interface Expression {
  ok: true;
  dialect: Dialect;
  /** Seven fields, from seconds to years. */
  fields: readonly string[];
  /** The same as one string, with `*` for a day that `fromMonthEnd` decides. */
  pattern: string;
  /** `L-3` or `L-3W`, which croner lacks. */
  fromMonthEnd: { days: number; nearestWeekday: boolean } | undefined;
}

export const DAY = 3;
export const WEEKDAY = 5;
const LENGTH_MAX = 1000;
const NICKNAMES = new Map([
  ['@YEARLY', '0 0 0 1 1 *'],
  ['@ANNUALLY', '0 0 0 1 1 *'],
  ['@MONTHLY', '0 0 0 1 * *'],
  ['@WEEKLY', '0 0 0 * * SUN'],
  ['@DAILY', '0 0 0 * * *'],
  ['@MIDNIGHT', '0 0 0 * * *'],
  ['@HOURLY', '0 0 * * * *'],
]);
const MONTHS = 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'.split(' ');
const WEEKDAYS = 'SUN MON TUE WED THU FRI SAT'.split(' ');
const FULL_NAMES =
  /\b(?:(?:SUN|MON|TUES|WEDNES|THURS|FRI|SATUR)DAY|JANUARY|FEBRUARY|MARCH|APRIL|JUNE|JULY|AUGUST|(?:SEPTEM|OCTO|NOVEM|DECEM)BER)\b/g;

export function cronerOptions(dialect: Dialect): CronOptions {
  return {
    alternativeWeekdays: dialect === 'quartz',
    sloppyRanges: true, // Quartz's `0/15`.
    fixedTimeRule: 'no-wildcard', // `30 2,14 * * *` is as much a daily job as `30 2 * * *`.
    domAndDow: false,
  };
}

export function parseExpression(typed: string, dialect: Dialect | undefined): Expression | TimingRefusal {
  if (typed.length > LENGTH_MAX) return refuse('cron_invalid', `Keep the cron expression to ${LENGTH_MAX} characters.`);
  const text = tidy(typed);
  const fields = (NICKNAMES.get(text) ?? text).split(' ');
  if (fields.length < 5 || fields.length > 7 || /[^\w *,/#-]/.test(fields.join(''))) {
    return invalid(
      typed,
      'write five fields (minute hour day month weekday) such as "0 9 * * MON-FRI", six with seconds first, seven with the year last, or a name such as @daily',
    );
  }
  if (fields.length === 5) {
    if (dialect === 'quartz') return invalid(typed, 'Quartz starts with seconds; add them, or set dialect to "unix"');
    return inDialect(typed, ['0', ...fields, '*'], 'unix');
  }
  if (fields.length === 6) fields.push('*');
  if (dialect) return inDialect(typed, fields, dialect);

  const unix = inDialect(typed, fields, 'unix');
  if (!unix.ok) {
    const quartz = inDialect(typed, fields, 'quartz');
    return quartz.ok ? quartz : unix;
  }
  if (fields[WEEKDAY] === '*') return unix;
  // Quartz refuses two restricted day fields, but whoever wrote them may still count from Sunday = 1.
  const asQuartz = inDialect(typed, fields.with(DAY, '*'), 'quartz');
  if (!asQuartz.ok || weekdaysOf(unix) === weekdaysOf(asQuartz)) return unix;
  return refuse(
    'dialect_ambiguous',
    `In "${typed}", the weekday "${fields[WEEKDAY]}" depends on the dialect: 1 is Monday in Unix cron and Sunday in Quartz. Set dialect to "unix" or "quartz", or use names such as MON-FRI.`,
  );
}

/** Undoes what keyboards and input methods do to an expression. */
function tidy(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/\p{Cf}|["'`“”‘’]/gu, '')
    .replace(/\p{Pd}+/gu, '-')
    .replaceAll('、', ',')
    .replaceAll('?', '*')
    .replace(/\s+/g, ' ')
    .replace(/ ?([,-]) ?/g, '$1')
    .replace(/(?<=^|[ ,])\//g, '*/')
    .replace(FULL_NAMES, (name) => name.slice(0, 3))
    .trim();
}

function inDialect(typed: string, written: readonly string[], dialect: Dialect): Expression | TimingRefusal {
  const [second = '', minute = '', hour = '', day = '', month = '', weekday = '', year = ''] = written;
  const offset = /^L-(\d+)(W?)$/.exec(day);
  if (day !== '*' && weekday !== '*' && (dialect === 'quartz' || offset)) {
    return invalid(typed, 'restrict either the day of the month or the weekday, and put ? in the other');
  }
  if (offset && Number(offset[1]) > 30) return invalid(typed, 'the offset after L can be at most 30');
  const fields = [
    unwrap(second, 0, 59),
    unwrap(minute, 0, 59),
    hour === '0-23' ? '*' : unwrap(hour, 0, 23), // Hourly, however spelled, runs through a repeated hour.
    unwrap(day, 1, 31),
    unwrap(month, 1, 12, MONTHS),
    dialect === 'unix' ? unwrap(weekday, 0, 6, WEEKDAYS) : weekday === 'L' ? 'SAT' : weekday,
    year,
  ];
  const pattern = (offset ? fields.with(DAY, '*') : fields).join(' ');
  const verdict = Cron.validate(pattern, cronerOptions(dialect));
  if (!verdict.valid) return invalid(typed, verdict.message.replace(/^CronPattern: |\.$/g, ''));
  const fromMonthEnd = offset ? { days: Number(offset[1]), nearestWeekday: offset[2] === 'W' } : undefined;
  return { ok: true, dialect, fields, pattern, fromMonthEnd };
}

/** Splits a range that wraps around, such as hours 22-2, in two. */
function unwrap(field: string, min: number, max: number, names: readonly string[] = []): string {
  const value = (word: string): number => (names.includes(word) ? names.indexOf(word) + min : Number(word));
  return field.replace(/(?<=^|,)(\w+)-(\w+)(?=,|$)/g, (range, first: string, last: string) => {
    const [from, to] = [value(first), value(last)];
    if (!(from > to && from <= max && to >= min)) return range;
    return `${from === max ? max : `${from}-${max}`},${to === min ? min : `${min}-${to}`}`;
  });
}

function weekdaysOf({ pattern, dialect }: Expression): string {
  return new CronPattern(pattern, undefined, cronerOptions(dialect)).dayOfWeek.join();
}

function invalid(typed: string, reason: string): TimingRefusal {
  return refuse('cron_invalid', `Cannot use the cron expression "${typed}": ${reason}.`);
}
