import { InvalidArgumentError } from 'commander';

// Readers of the values that people type after an option.

const SECONDS: Readonly<Record<string, number>> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const WRITTEN_TIME = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/i;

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

/** As ISO 8601. A time with no offset is in the user's zone, and `+2h` or `-7d` counts from `now`. */
export function time(text: string): string {
  if (/^now$/i.test(text)) return new Date().toISOString();
  // With more digits, a count of days or weeks would pass the end of a Date.
  if (/^[+-](\d+[smh]|\d{1,6}[dw])$/.test(text)) {
    return new Date(Date.now() + Number(`${text[0]}1000`) * duration(text.slice(1))).toISOString();
  }
  const [, year, month = '', day = '', hour = '0', rest = ':00', offset = ''] = WRITTEN_TIME.exec(text.trim()) ?? [];
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const instant = new Date(`${date}T${hour.padStart(2, '0')}${rest}${offset}`);
  // Date would turn 30 February into a day in March.
  if (Number.isNaN(instant.getTime()) || new Date(date).getUTCDate() !== Number(day)) {
    throw new InvalidArgumentError(
      'Give a time such as "2027-01-05 09:00" or 2027-01-05T01:00Z, or +2h or -7d from now.',
    );
  }
  return instant.toISOString();
}

export function localZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** For an option that may be given several times. */
export function repeated(text: string, before: string[] = []): string[] {
  return [...before, text];
}
