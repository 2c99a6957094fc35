import { UsageError } from '../frame/exit.ts';
import { fields, table } from '../frame/output.ts';

const COLUMNS_MAX = 7;

type Row = Record<string, unknown>;

const isRow = (value: unknown): value is Row => typeof value === 'object' && value !== null && !Array.isArray(value);
const isRows = (value: unknown): value is Row[] => Array.isArray(value) && value.length > 0 && value.every(isRow);

/** Any answer of the API as text: its fields, then each of its lists as a table. */
export function render(answer: unknown, columns?: readonly string[], hidden: readonly unknown[] = []): string {
  if (!isRow(answer)) return Array.isArray(answer) ? render({ items: answer }, columns) : '';
  const entries = Object.entries(answer).filter(([name]) => !hidden.includes(name));
  const head = fields(Object.fromEntries(entries.filter(([, value]) => !isRows(value)).flatMap(flattened)), {
    withNulls: true,
  });
  const tables = entries.flatMap(([name, rows]) => {
    if (!isRows(rows)) return [];
    return name === 'items' ? tableOf(rows, columns) : `${name}:\n${tableOf(rows)}`;
  });
  return [head, ...tables].filter(Boolean).join('\n\n');
}

function flattened([name, value]: [string, unknown]): [string, unknown][] {
  if (!isRow(value)) return [[name, value]];
  return Object.entries(value).flatMap(([inner, member]) => flattened([`${name}.${inner}`, member]));
}

function tableOf(rows: Row[], columns: readonly string[] = columnsOf(rows)): string {
  return table(
    columns,
    rows.map((row) => columns.map((column) => valueAt(row, column))),
  );
}

function columnsOf(rows: Row[]): string[] {
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  return names.filter((name) => !rows.some((row) => isRow(row[name]) || isRows(row[name]))).slice(0, COLUMNS_MAX);
}

/** One field of an answer, or of each of its items, as a script wants it. */
export function fieldOf(answer: unknown, path: string): string {
  const { items } = (answer ?? {}) as Row;
  const own = valueAt(answer, path);
  const values = own === undefined && Array.isArray(items) ? items.map((item) => valueAt(item, path)) : [own];
  if (values.length > 0 && values.every((value) => value === undefined)) {
    // The request has been made by now, and its answer may not be shown twice.
    throw new UsageError(`The answer has no field ${path}. It was:\n${render(answer)}`);
  }
  return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value ?? null))).join('\n');
}

function valueAt(row: unknown, path: string): unknown {
  return path.split('.').reduce((at, step) => (at as Row | null)?.[step], row);
}
