import { InvalidArgumentError } from 'commander';
import { readTime, type TimeRules } from '@countersign/tables/time';

// Readers of the values that people type after an option.

const SECONDS: Readonly<Record<string, number>> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const FROM_NOW = 'To count from now, give +2h or -7d.';

export function whole(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

/** In seconds. */
export function duration(text: string): number {
  const [, count, unit = ''] = /^(\d{1,9})([smhdw]?)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError('Give seconds, or a length such as 90s, 15m, 2h or 7d.');
  return Number(count) * (SECONDS[unit] ?? 1);
}

/** As ISO 8601. It is read as in a spreadsheet, in the user's zone, and `+2h` or `-7d` counts from `now`. */
function timeReader(dateOnly: TimeRules['dateOnly']): (text: string) => string {
  return (text) => {
    if (/^now$/i.test(text)) return new Date().toISOString();
    // With more digits, a count of days or weeks would pass the end of a Date.
    if (/^[+-](\d+[smh]|\d{1,6}[dw])$/.test(text)) {
      return new Date(Date.now() + Number(`${text[0]}1000`) * duration(text.slice(1))).toISOString();
    }
    // A spreadsheet means a day by such a number; whoever types it means seconds.
    if (/^\d{5}(\.\d+)?$/.test(text.trim())) throw new InvalidArgumentError(`A number is not a time. ${FROM_NOW}`);
    const read = readTime(text, { timezone: localZone(), dateOnly });
    if (typeof read === 'string') return read;
    throw new InvalidArgumentError(`${read.message.replace(/^./, (first) => first.toUpperCase())} ${FROM_NOW}`);
  };
}

export const time = timeReader('start');
/** Work that is due on a day may take all of it. */
export const dueTime = timeReader('end');
/** A day alone would mean a post at midnight. */
export const postTime = timeReader('refuse');

export function localZone(): string {
  // An empty TZ means UTC, which Intl then fails to name.
  return process.env.TZ === '' ? 'UTC' : new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** For an option that may be given several times. */
export function repeated(text: string, before: string[] = []): string[] {
  return [...before, text];
}
