import { calendarCoversUntil } from './chinese-calendar.ts';
import { compileTiming } from './recurrence.ts';
import type { Timing } from './timing.ts';
import { DAY_MS, offsetMs } from './zone.ts';

/** Whether the known days end within `warningMs`, or have ended, while the timing still has days to judge after them. */
export function outrunsCalendar(timing: Timing, now: Date, warningMs: number): boolean {
  if (!timing.calendar) return false;
  const lastWallMs = Date.parse(lastKnownDay(timing)) + DAY_MS - 1;
  const lastMs = lastWallMs - offsetMs(lastWallMs, timing.timezone);
  if (lastMs > now.getTime() + warningMs) return false;
  // A day that the calendar rejects depends on it as much as one that it lets through.
  const unfiltered = compileTiming({ ...timing, calendar: undefined, include_dates: undefined, spread_s: 0 }, '');
  return unfiltered.ok && unfiltered.recurrence.next(new Date(Math.max(lastMs, now.getTime()))) !== undefined;
}

export function lastKnownDay({ calendar_checked_until: checked }: Timing): string {
  return checked && checked > calendarCoversUntil() ? checked : calendarCoversUntil();
}
