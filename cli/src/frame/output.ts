import stringWidth from 'fast-string-width';
import { plain, plainJson } from './plain.ts';

const GAP = '  ';
const COLUMN_WIDTH_MIN = 12;
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;

/** Prints `value` under `--json`, and otherwise its text. */
export function print<Value>({ json }: { json?: boolean }, value: Value, asText: (value: Value) => string): void {
  const text = json ? plainJson(value, 2) : plain(asText(value));
  if (text) console.log(text);
}

/** Any value on one line; a time is in the user's zone. */
export function cell(value: unknown): string {
  if (value === null || value === undefined || value === '') return '-';
  if (typeof value === 'string') return isInstant(value) ? localTime(value) : plain(value).replace(/\s+/g, ' ');
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return cell(value.map(cell).join(', '));
  return plain(JSON.stringify(value));
}

/** A title may look like a time and be none, such as one of 30 February. */
const isInstant = (value: unknown): boolean =>
  typeof value === 'string' && INSTANT.test(value) && new Date(value).toJSON()?.startsWith(value.slice(0, 19)) === true;

function localTime(instant: string): string {
  const time = new Date(instant);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

/** Columns that line up whatever the script. On a terminal the widest are cut to fit; the first, and times, never are. */
export function table(
  heads: readonly string[],
  rows: readonly (readonly unknown[])[],
  room: number = process.stdout.columns || Infinity,
): string {
  const lines = [heads.map((head) => head.toUpperCase()), ...rows.map((row) => row.map(cell))];
  const widths = heads.map((_, at) => lines.reduce((most, line) => Math.max(most, stringWidth(line[at] ?? '')), 0));
  const gives = heads.map((_, at) => at > 0 && !rows.some((row) => isInstant(row[at])));
  for (let over = widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length) - room; over > 0; over--) {
    const flexible = widths.map((width, at) => (gives[at] ? width : 0));
    const widest = Math.max(...flexible);
    if (widest <= COLUMN_WIDTH_MIN) break;
    widths[flexible.lastIndexOf(widest)] = widest - 1;
  }
  return lines
    .map((line) =>
      line
        .map((text, at) => fit(text, widths[at] ?? 0))
        .join(GAP)
        .trimEnd(),
    )
    .join('\n');
}

function fit(text: string, width: number): string {
  const spare = width - stringWidth(text);
  if (spare >= 0) return text + ' '.repeat(spare);
  let kept = '';
  for (const character of text) {
    if (stringWidth(kept + character) >= width) break;
    kept += character;
  }
  return fit(`${kept}…`, width);
}

/** One field a line, without the empty ones, though `withNulls` keeps those that are null. A text keeps its lines. */
export function fields(record: object, { withNulls = false } = {}): string {
  const shown = Object.entries(record).filter(([, value]) => cell(value) !== '-' || (withNulls && value === null));
  const width = Math.max(0, ...shown.map(([name]) => stringWidth(name))) + GAP.length;
  const textOf = (value: unknown): string =>
    typeof value === 'string' && value.includes('\n')
      ? value.trimEnd().replaceAll('\n', `\n${' '.repeat(width)}`)
      : cell(value);
  return shown.map(([name, value]) => fit(name, width) + textOf(value)).join('\n');
}

export function indented(text: string, by = '  '): string {
  return text.replace(/^(?=.)/gm, by);
}

/** Rewrites one line of a terminal's standard error; an empty text clears it. Into a pipe it writes nothing. */
export function progress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001B[K${plain(text)}`);
}
