import { sql } from 'kysely';
import { calendarCoversUntil, outrunsCalendar } from '@countersign/calendar';
import type { ScheduleVersion } from '@countersign/contracts';
import { raiseAlert, repeat, resolveAlert, transact } from '@countersign/messaging';
import { SCHEDULE_CHANGED, type Change } from './change.ts';
import type { Scheduler } from './tables.ts';

const PASS_MS = 3_600_000;
const WARNING_MS = 30 * 86_400_000;
const NAMED_MAX = 10;
const kind = 'calendar_ending';

/** Alerts while a running schedule needs working days that are about to be, or already are, unknown. */
export function watchCalendar(service: Scheduler): void {
  const { wake } = repeat(service, 'calendar', async () => {
    const { rows } = await sql<{ schedule: ScheduleVersion }>`
      select settings - 'template' as schedule from schedule
      where settings ? 'calendar' and (settings -> 'enabled')::boolean order by id`.execute(service.db);
    const ids = rows.flatMap(({ schedule }) => (outrunsCalendar(schedule, new Date(), WARNING_MS) ? schedule.id : []));
    await transact(service, async (unit) =>
      ids.length > 0 ? raiseAlert(unit, { cause: kind, kind, summary: summaryOf(ids) }) : resolveAlert(unit, kind),
    );
    return PASS_MS;
  });
  service.signals.on(SCHEDULE_CHANGED, (changes: readonly Change[]) => {
    if (changes.some(({ before, after }) => before.settings?.calendar || after.settings?.calendar)) wake();
  });
}

function summaryOf(ids: readonly string[]): string {
  const more = ids.length > NAMED_MAX ? ` and ${ids.length - NAMED_MAX} more` : '';
  return (
    `The built-in Chinese calendar knows moved working days (调休) up to ${calendarCoversUntil()}. ` +
    `These schedules go on past what is known for them: ${ids.slice(0, NAMED_MAX).join(', ')}${more}. ` +
    "Upgrade Countersign, or enter the State Council's notice in exclude_dates and include_dates and set calendar_checked_until."
  );
}
