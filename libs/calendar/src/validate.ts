import { z } from 'zod';
import { refuse, type Timing, type TimingRefusal } from './timing.ts';
import { isTimezone } from './zone.ts';

const DATES_MAX = 1000;
const SPREAD_S_MAX = 86_400;
const instant = z.iso.datetime({ offset: true });
const date = z.iso.date();

/** Checks everything but the cron expression. */
export function findRefusal(timing: Timing): TimingRefusal | undefined {
  if (!isTimezone(timing.timezone)) {
    return refuse(
      'timezone_invalid',
      `"${timing.timezone}" is not a time zone. Use an IANA name such as Asia/Shanghai, or UTC.`,
    );
  }
  const problem = findProblem(timing);
  return problem === undefined ? undefined : refuse('timing_invalid', problem);
}

function findProblem(timing: Timing): string | undefined {
  if ((timing.cron === undefined) === (timing.at === undefined)) return 'Give either cron or at, and not both.';
  for (const field of ['at', 'starts_at', 'ends_at'] as const) {
    const value = timing[field];
    if (value !== undefined && !instant.safeParse(value).success) {
      return `${field} "${value}" is not an instant. Write it with its offset, such as 2027-01-05T09:00:00+08:00.`;
    }
  }
  if (Date.parse(timing.starts_at ?? '') > Date.parse(timing.ends_at ?? '')) return 'Put ends_at after starts_at.';
  for (const field of ['exclude_dates', 'include_dates'] as const) {
    const days = timing[field] ?? [];
    if (days.length > DATES_MAX) return `Keep ${field} to ${DATES_MAX} dates.`;
    const bad = days.find((day) => !date.safeParse(day).success);
    if (bad !== undefined) return `"${bad}" in ${field} is not a date. Write YYYY-MM-DD, such as 2027-01-05.`;
  }
  if (timing.include_dates?.length && !timing.calendar) {
    return 'include_dates adds days to a calendar. Set calendar, or remove include_dates.';
  }
  const spread = timing.spread_s ?? 0;
  if (!Number.isInteger(spread) || spread < 0 || spread > SPREAD_S_MAX) {
    return `Set spread_s to a whole number of seconds from 0 to ${SPREAD_S_MAX}.`;
  }
  return undefined;
}
