import { DAY_MS, instantsShowing, offsetMs } from '@countersign/calendar/zone';
import { DateCell, Problem, quote } from './cell.ts';

export interface TimeRules {
  readonly timezone: string;
  readonly dateOrder?: 'dmy' | 'mdy' | undefined;
  readonly dateOnly?: 'start' | 'end' | 'refuse' | undefined;
  /** Days to add to a day number, in a workbook that counts from 1904. */
  readonly dayShift?: number;
}

/** Day 0 of a spreadsheet's dates. */
export const SERIAL_EPOCH_MS = Date.UTC(1899, 11, 30);
const TIME_CHARS_MAX = 100;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(?<month>(?:${MONTHS.join('|')})[a-z]*)\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const DATES = [
  /^(?<year>\d{4}) ?[-/.年] ?(?<month>\d\d?) ?[-/.月] ?(?<day>\d\d?)(?!\d) ?[日号]?/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  /^(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>\d{4})(?!\d)/,
  new RegExp(String.raw`^${DAY}[ -]${MONTH},?[ -](?<year>\d{4})(?!\d)`),
  new RegExp(String.raw`^${MONTH} ${DAY},? (?<year>\d{4})(?!\d)`),
];
const WEEKDAY = /\(?(?:(?:星期|周)[一二三四五六日天]|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?)\)?/;
const CLOCK =
  /^[t, ]*(?<before>凌晨|早上|上午|中午|下午|晚上)? ?(?<hour>\d\d?)(?<mark>[:点时]|(?= ?[ap]m))(?:(?<half>半)|(?<minute>\d\d?)分?(?::?(?<second>\d\d(?:\.\d+)?)秒?)?)? ?(?<after>[ap]m|上午|下午)? ?(?<zone>z|utc|gmt)? ?(?:(?<sign>[+-])(?<offsetHours>\d\d?)(?::?(?<offsetMinutes>[0-5]\d))?)?$/;

/** The instant, as ISO in UTC, that a cell names. */
export function readTime(cell: string | DateCell, rules: TimeRules): string | Problem {
  if (cell instanceof DateCell) {
    if (cell.wallMs < SERIAL_EPOCH_MS + DAY_MS)
      return new Problem('the cell holds a time of day but no date. Add the date.');
    return inZone(cell.wallMs, cell.showsTime || cell.wallMs % DAY_MS !== 0, {
      ...rules,
      timezone: cell.timezone ?? rules.timezone,
    });
  }
  const unreadable = (why: string): Problem => new Problem(`${quote(cell)} ${why}. Write it like 2027-01-05 09:00.`);
  if (cell.length > TIME_CHARS_MAX) return unreadable('is not a date');
  const text = cell.normalize('NFKC').toLowerCase().replace(WEEKDAY, ' ').replace(/\s+/g, ' ').trim();
  // What a date cell turns into when it loses its format: days since 1900, here for 1982 to 2091.
  if (/^[3-6]\d{4}(\.\d+)?$/.test(text))
    return readTime(new DateCell(wallOfSerial(Number(text) + (rules.dayShift ?? 0)), false), rules);

  const date = DATES.find((spelling) => spelling.test(text))?.exec(text);
  if (!date?.groups) return unreadable('is not a date with a four-digit year');
  let { day = '', month = '' } = date.groups;
  const { year, first, second } = date.groups;
  if (first && second) {
    const evident =
      Number(first) > 12 || Number(first) === Number(second) ? 'dmy' : Number(second) > 12 ? 'mdy' : undefined;
    const order = rules.dateOrder ?? evident;
    if (!order) return unreadable('is ambiguous: either the day or the month may come first');
    [day, month] = order === 'dmy' ? [first, second] : [second, first];
  }
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3));
  const midnight = new Date(Date.UTC(Number(year), monthIndex, Number(day)));
  if (midnight.getUTCMonth() !== monthIndex || midnight.getUTCFullYear() !== Number(year))
    return unreadable('is not a day of the calendar');

  const rest = text.slice(date[0].length);
  if (!rest) return inZone(midnight.getTime(), false, rules);
  const clock = CLOCK.exec(rest)?.groups;
  const clockMs = clock && msOfDay(clock);
  if (!clock || clockMs === undefined) return unreadable('has a time of day or a zone that cannot be read');
  const wallMs = midnight.getTime() + clockMs;
  if (!clock.zone && !clock.sign) return inZone(wallMs, true, rules);
  const offset = (Number(clock.offsetHours ?? 0) * 60 + Number(clock.offsetMinutes ?? 0)) * 60_000;
  const isIso = rest.startsWith('t') || clock.second !== undefined;
  const mayEndASpan = offset > (Number(clock.hour) > 12 ? clockMs : clockMs % (12 * 3_600_000));
  if (clock.sign === '-' && !clock.zone && !isIso && mayEndASpan)
    return unreadable('is ambiguous: it may be a span of time, or a time with its offset');
  if (offset > 14 * 3_600_000) return unreadable('has an offset that no zone has');
  return new Date(clock.sign === '-' ? wallMs + offset : wallMs - offset).toISOString();
}

export function wallOfSerial(days: number): number {
  return SERIAL_EPOCH_MS + Math.round(days * DAY_MS);
}

/** An instant on the zone's clock, with the offset, such as `2027-01-05T09:00:00+08:00`. */
export function writeTime(instantMs: number, timezone: string): string {
  const minutes = Math.trunc(offsetMs(instantMs, timezone) / 60_000);
  const offset = (minutes < 0 ? '-' : '+') + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return new Date(instantMs + minutes * 60_000).toISOString().replace(/(\.000)?Z$/, offset);
}

function msOfDay(clock: Partial<Record<string, string>>): number | undefined {
  const period = clock.before ?? clock.after ?? '';
  const [minute, second] = [clock.half ? 30 : Number(clock.minute ?? 0), Number(clock.second ?? 0)];
  let hour = Number(clock.hour);
  if (period === '晚上' && hour % 12 < 5 && hour <= 12) return undefined; // Past midnight: which day is meant?
  if (hour < 12 && (['pm', '下午', '晚上'].includes(period) || (period === '中午' && hour < 3))) hour += 12;
  else if (hour === 12 && ['am', '上午', '凌晨'].includes(period)) hour = 0;
  const ms = Math.round(((hour * 60 + minute) * 60 + second) * 1000);
  return minute < 60 && second < 60 && ms <= DAY_MS ? ms : undefined;
}

function inZone(wallMs: number, hasTime: boolean, { timezone, dateOnly }: TimeRules): string | Problem {
  if (!hasTime && dateOnly === 'refuse')
    return new Problem('the date has no time of day. Write it like 2027-01-05 09:00.');
  const meantMs = !hasTime && dateOnly === 'end' ? wallMs + DAY_MS - 1000 : wallMs;
  const [instant, repeat] = instantsShowing(meantMs, timezone);
  if (instant !== undefined && repeat === undefined) return new Date(instant).toISOString();
  const shown = new Date(meantMs).toISOString().slice(0, 16).replace('T', ' ');
  return new Problem(
    instant === undefined
      ? `clocks in ${timezone} skip ${shown}. Choose another time.`
      : `clocks in ${timezone} show ${shown} twice. Add the offset, as in ${writeTime(instant, timezone)}.`,
  );
}
