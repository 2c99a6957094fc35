import { locale, t } from './language.ts';

export const DAY_MS = 86_400_000;
export const localZone: string = Intl.DateTimeFormat().resolvedOptions().timeZone;

const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const formats = {
  clock: new Intl.DateTimeFormat(locale, clock),
  day: new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric' }),
  weekday: new Intl.DateTimeFormat(locale, { weekday: 'short', month: 'short', day: 'numeric' }),
  near: new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric', ...clock }),
  far: new Intl.DateTimeFormat(locale, { year: 'numeric', month: 'short', day: 'numeric', ...clock }),
  exact: new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' }),
};
const relative = new Intl.RelativeTimeFormat(locale, { style: 'narrow' });
const whole = new Intl.NumberFormat(locale);
// Rounded down, so that a rate with a failure in it never reads 100%.
const share = new Intl.NumberFormat(locale, { style: 'percent', maximumFractionDigits: 1, roundingMode: 'floor' });
const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

export function formatTime(at: string | number | Date, style?: keyof typeof formats): string {
  const date = new Date(at);
  return formats[style ?? (date.getFullYear() === new Date().getFullYear() ? 'near' : 'far')].format(date);
}

export function formatInZone(at: string, timeZone: string): string {
  return new Date(at).toLocaleString(locale, { weekday: 'short', month: 'short', day: 'numeric', ...clock, timeZone });
}

export function formatAge(at: string): string {
  const seconds = (Date.parse(at) - Date.now()) / 1000;
  if (Math.abs(seconds) < 60) return t('just now', '刚刚');
  const [unit, size] = unitFor(seconds);
  return relative.format(Math.trunc(seconds / size), unit);
}

export function formatDuration(seconds: number): string {
  const [unit, size] = unitFor(seconds);
  return (seconds / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 });
}

function unitFor(seconds: number): (typeof UNITS)[number] {
  return UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];
}

export const formatCount = (count: number): string => whole.format(count);
export const formatRate = (rate: number | null): string => (rate === null ? '–' : share.format(rate));

/** As a `datetime-local` input holds it. */
export function toLocalInput(at: string): string {
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
