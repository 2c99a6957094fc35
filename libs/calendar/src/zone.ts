import { LRUCache } from 'lru-cache';

export const DAY_MS = 86_400_000;
const REMEMBERED_DAYS_MAX = 10_000;

interface Zone {
  readonly formatter: Intl.DateTimeFormat;
  /** The offset at the start of each UTC day asked about, by days since 1970. */
  readonly dayOffsets: Map<number, number>;
}

// Building a formatter costs far more than using one, and using one far more than a look-up.
const zones = new LRUCache<string, Zone>({
  max: 1000,
  memoMethod: (timeZone) => ({
    formatter: new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
    dayOffsets: new Map(),
  }),
});

/** The zone's clock at an instant, as `YYYY-MM-DD HH:mm:ss`. */
export function wallClock(instant: Date, timezone: string): string {
  const ms = instant.getTime();
  return new Date(ms + offsetMs(ms, timezone)).toISOString().slice(0, 19).replace('T', ' ');
}

/** How far the zone's clock is ahead of UTC at an instant. */
export function offsetMs(instantMs: number, timezone: string): number {
  return steadyOffsetMs(instantMs, timezone) ?? askOffsetMs(zones.memo(timezone), instantMs);
}

/** The offset at an instant, or undefined if the clocks change within a day or two of it. */
export function steadyOffsetMs(instantMs: number, timezone: string): number | undefined {
  const zone = zones.memo(timezone);
  const day = Math.floor(instantMs / DAY_MS);
  const before = dayOffsetMs(zone, day - 1);
  return before === dayOffsetMs(zone, day + 2) ? before : undefined;
}

/** When the zone's clock shows a time (given as if in UTC): never in a skipped hour, twice in a repeated one. */
export function instantsShowing(wallMs: number, timezone: string): number[] {
  const offsets = new Set([offsetMs(wallMs - DAY_MS, timezone), offsetMs(wallMs + DAY_MS, timezone)]);
  return [...offsets].map((offset) => wallMs - offset).filter((ms) => ms + offsetMs(ms, timezone) === wallMs);
}

export function isTimezone(timezone: string): boolean {
  // Intl also knows abbreviations, and reads CST as Chicago where a user in China means Shanghai.
  if (!/^[a-z_]+\/|^(UTC|GMT|PRC)$/i.test(timezone)) return false;
  try {
    zones.memo(timezone);
    return true;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

function dayOffsetMs(zone: Zone, day: number): number {
  let offset = zone.dayOffsets.get(day);
  if (offset === undefined) {
    if (zone.dayOffsets.size >= REMEMBERED_DAYS_MAX) zone.dayOffsets.clear();
    zone.dayOffsets.set(day, (offset = askOffsetMs(zone, day * DAY_MS)));
  }
  return offset;
}

function askOffsetMs({ formatter }: Zone, instantMs: number): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT(?:(.)(\d+):(\d+)(?::(\d+))?)?/.exec(formatter.format(instantMs)) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}
