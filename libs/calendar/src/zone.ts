import { LRUCache } from 'lru-cache';

// Building a formatter costs far more than using one.
const formatters = new LRUCache<string, Intl.DateTimeFormat>({
  max: 1000,
  memoMethod: (timeZone) => new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' }),
});

/** The zone's clock at an instant, as `YYYY-MM-DD HH:mm:ss`. */
export function wallClock(instant: Date, timezone: string): string {
  return formatters.memo(timezone).format(instant);
}

export function isTimezone(timezone: string): boolean {
  // Intl also knows abbreviations, and reads CST as Chicago where a user in China means Shanghai.
  if (!/^[a-z_]+\/|^(UTC|GMT|PRC)$/i.test(timezone)) return false;
  try {
    formatters.memo(timezone);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}
