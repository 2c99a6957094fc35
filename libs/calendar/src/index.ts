export { calendarCoversUntil } from './chinese-calendar.ts';
export { outrunsCalendar } from './coverage.ts';
export { describeTiming, type Description } from './describe.ts';
export { compileTiming, recurrenceOf } from './recurrence.ts';
export type { Dialect, Recurrence, Timing } from './timing.ts';
export { isTimezone } from './zone.ts';
