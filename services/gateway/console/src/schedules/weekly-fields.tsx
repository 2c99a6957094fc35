import type { ReactNode } from 'react';
import { useController } from 'react-hook-form';
import { locale, t } from '../text/language.ts';

/** A cron of one time of day, on every day or on weekdays given by number. */
const WEEKLY = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* (\*|[0-7](?:[,-][0-7])*)$/;
/** Cron's numbers, from Monday. */
const DAYS = [1, 2, 3, 4, 5, 6, 0];
const dayName = new Intl.DateTimeFormat(locale, { weekday: 'short' });
/** 1 January 2023 was a Sunday. */
const nameOf = (day: number): string => dayName.format(new Date(2023, 0, 1 + day));

function daysIn(field: string): number[] {
  const ranges = (field === '*' ? '0-6' : field).split(',').map((range) => range.split('-').map(Number));
  // A range may wrap around the week, as 6-1 does, and 7 is Sunday too.
  const covers = (day: number): boolean =>
    ranges.some(([from = 0, to = from]) => (from <= to ? from <= day && day <= to : from <= day || day <= to));
  return DAYS.filter((day) => covers(day) || (day === 0 && covers(7)));
}

/** Writes the usual crons for someone who does not know the notation. It is hidden while the cron is any other. */
export function WeeklyFields(): ReactNode {
  const { field } = useController({ name: 'cron' });
  const [, minute, hour, weekdays] = WEEKLY.exec(typeof field.value === 'string' ? field.value : '') ?? [];
  if (!minute || !hour || !weekdays) return null;
  const [time, days] = [`${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`, daysIn(weekdays)];
  function write(at: string, on: number[]): void {
    const [h, m] = at.split(':').map(Number);
    if (at && on.length > 0) field.onChange(`${m} ${h} * * ${on.length === DAYS.length ? '*' : on.join()}`);
  }
  const toggled = (day: number): number[] => DAYS.filter((one) => days.includes(one) !== (one === day));
  return (
    <div className="choices">
      <input
        type="time"
        aria-label={t('Time of day', '几点')}
        value={time}
        onChange={({ target }) => write(target.value, days)}
      />
      {DAYS.map((day) => (
        <label key={day} className="check">
          <input type="checkbox" checked={days.includes(day)} onChange={() => write(time, toggled(day))} />
          {nameOf(day)}
        </label>
      ))}
    </div>
  );
}
