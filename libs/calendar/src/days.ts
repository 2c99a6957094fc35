import { isChineseWorkday } from './chinese-calendar.ts';
import type { Expression } from './expression.ts';
import type { Timing } from './timing.ts';

export type DayFilter = (day: string) => boolean;

/** Which local days (YYYY-MM-DD) may fire, or undefined if all may. */
export function dayFilter(timing: Timing, fromMonthEnd: Expression['fromMonthEnd']): DayFilter | undefined {
  const excluded = new Set(timing.exclude_dates);
  const included = new Set(timing.include_dates);
  const { calendar } = timing;
  if (!calendar && !fromMonthEnd && excluded.size === 0) return undefined;
  return (day) =>
    !excluded.has(day) &&
    (!fromMonthEnd || isFromMonthEnd(new Date(day), fromMonthEnd)) &&
    (!calendar || included.has(day) || isChineseWorkday(day) === (calendar === 'cn_workdays'));
}

function isFromMonthEnd(date: Date, { days, nearestWeekday }: NonNullable<Expression['fromMonthEnd']>): boolean {
  const target = new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, -days));
  if (target.getUTCMonth() !== date.getUTCMonth()) return false;
  let day = target.getUTCDate();
  // As in Quartz, the nearest weekday never lies in another month.
  if (nearestWeekday && target.getUTCDay() === 6) day += day === 1 ? 2 : -1;
  if (nearestWeekday && target.getUTCDay() === 0) day += days === 0 ? -2 : 1;
  return date.getUTCDate() === day;
}
