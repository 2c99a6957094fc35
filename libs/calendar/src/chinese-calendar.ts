import chineseDays from 'chinese-days';
import published from 'chinese-days/dist/chinese-days.json' with { type: 'json' };
import { DAY_MS } from './zone.ts';

const holidays = new Set(Object.keys(published.holidays));
const makeUpDays = new Set(Object.keys(published.workdays));

// A year's notice can list the last days of the December before it, but only its own National Day.
const lastYear = Math.max(...[...holidays].filter((day) => day.endsWith('-10-01')).map((day) => parseInt(day)));

const statutoryByYear = new Map<number, Set<string>>();

/** The last day (YYYY-MM-DD) that the yearly notices cover. After it, only statutory holidays and weekends are known. */
export function calendarCoversUntil(): string {
  return `${lastYear}-12-31`;
}

export function isChineseWorkday(day: string): boolean {
  const year = parseInt(day);
  if (makeUpDays.has(day)) return true;
  return !isWeekend(new Date(day)) && !(year > lastYear ? statutoryHolidays(year) : holidays).has(day);
}

/** The 13 days that the law fixes, whichever days a year's notice goes on to move around them. */
function statutoryHolidays(year: number): Set<string> {
  let days = statutoryByYear.get(year);
  if (days) return days;
  const lunar = (day: string): string => chineseDays.getSolarDateFromLunar(`${year}-${day}`).date;
  const newYearMs = Date.parse(lunar('01-01'));
  const april = chineseDays.getSolarTerms(`${year}-04-01`, `${year}-04-10`);
  days = new Set([
    ...['01-01', '05-01', '05-02', '10-01', '10-02', '10-03'].map((day) => `${year}-${day}`),
    ...[-1, 0, 1, 2].map((shift) => new Date(newYearMs + shift * DAY_MS).toISOString().slice(0, 10)),
    ...april.filter(({ name }) => name === '清明').map(({ date }) => date),
    lunar('05-05'),
    lunar('08-15'),
  ]);
  statutoryByYear.set(year, days);
  return days;
}

function isWeekend(date: Date): boolean {
  return date.getUTCDay() % 6 === 0;
}
