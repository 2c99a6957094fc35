import { filters, type Context, type Liquid } from 'liquidjs';
import { DAY_MS, instantsShowing, offsetMs } from '@countersign/calendar/zone';

/** Seconds since 1970, or a time of day with a zone after it. */
const INSTANT = /^\d+$|\d:\d\d.{0,12}(?:[z+-]|gmt|ut|[ecmp][sd]t)/i;
/** Liquid spells these in the host's locale, whatever its own. They get the C locale's spelling. */
const LOCAL_FORMATS: Readonly<Record<string, string>> = { c: '%a %b %e %H:%M:%S %Y', x: '%m/%d/%y', X: '%H:%M:%S' };

/**
 * Liquid reads a day as UTC's, a time as the host's, and "now" as the moment of writing, which may be days ahead.
 * In a schedule they all mean the schedule's own clock.
 */
export function useScheduleClock(engine: Liquid, timezone: string): void {
  for (const [name, filter] of Object.entries(filters)) {
    if (!name.startsWith('date') || typeof filter !== 'function') continue;
    engine.registerFilter(name, function (value: unknown, ...rest: unknown[]): unknown {
      return filter.call(this, onClock(value, timezone, this.context), ...rest.map(withoutLocale));
    });
  }
}

function withoutLocale(format: unknown): unknown {
  if (typeof format !== 'string') return format;
  return format.replace(/%[-_0^#:]*\d*[EO]?(.?)/g, (typed, code: string) => LOCAL_FORMATS[code] ?? typed);
}

function onClock(value: unknown, timezone: string, context: Context): unknown {
  if (value === 'now' || value === 'today') return context.getSync(['due_at']);
  if (typeof value !== 'string' || INSTANT.test(value)) return value;
  const wallMs = Date.parse(`${value.replace(/(?<=\d)T/, ' ')} UTC`);
  if (Number.isNaN(wallMs)) return value;
  // A time that the clocks skip moves forward with them.
  return new Date(instantsShowing(wallMs, timezone)[0] ?? wallMs - offsetMs(wallMs - DAY_MS, timezone));
}
