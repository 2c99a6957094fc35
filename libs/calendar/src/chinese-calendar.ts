import published from 'chinese-days/dist/chinese-days.json' with { type: 'json' };

const holidays = new Set(Object.keys(published.holidays));
const makeUpDays = new Set(Object.keys(published.workdays));

// A year's notice can list the last days of the December before it, but only its own National Day.
const lastYear = Math.max(...[...holidays].filter((day) => day.endsWith('-10-01')).map((day) => parseInt(day)));

/** The last day (YYYY-MM-DD) that the holiday data covers. After it, working days are Monday to Friday. */
export function calendarCoversUntil(): string {
  return `${lastYear}-12-31`;
}

export function isChineseWorkday(day: string): boolean {
  return makeUpDays.has(day) || (!holidays.has(day) && !isWeekend(new Date(day)));
}

function isWeekend(date: Date): boolean {
  return date.getUTCDay() % 6 === 0;
}
