import { Cron } from 'croner';
import { LRUCache } from 'lru-cache';
import { cronerOptions } from './expression.ts';
import type { Dialect, Recurrence } from './timing.ts';
import { steadyOffsetMs } from './zone.ts';

// A Cron weighs 80 kB, for its table of years, so schedules borrow one and never keep it.
const crons = new LRUCache<string, Cron>({ max: 200 });

/** The instants at which a zone's clock matches a checked pattern. */
export function repeating(pattern: string, dialect: Dialect, timezone: string): Recurrence {
  const borrow = (key: string, clock: { timezone: string } | { utcOffset: number }): Cron => {
    let cron = crons.get(key);
    if (!cron) crons.set(key, (cron = new Cron(pattern, { ...cronerOptions(dialect), ...clock })));
    return cron;
  };
  const plainKey = `${pattern} ${dialect}`;
  return {
    next(after) {
      // Away from a change of clocks the zone is a fixed offset, which croner handles ten times faster.
      const offset = steadyOffsetMs(after.getTime(), timezone);
      if (offset !== undefined) {
        const wall = borrow(plainKey, { utcOffset: 0 }).nextRun(new Date(after.getTime() + offset));
        if (!wall) return undefined;
        const slotMs = wall.getTime() - offset;
        if (steadyOffsetMs(slotMs, timezone) === offset) return new Date(slotMs);
      }
      return borrow(`${plainKey} ${timezone}`, { timezone }).nextRun(after) ?? undefined;
    },
  };
}
