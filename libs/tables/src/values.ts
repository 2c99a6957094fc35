import { DateCell, isEmpty, Problem, quote, type Cell } from './cell.ts';
import { fold, type Column, type Value } from './columns.ts';
import { readTime, type TimeRules } from './time.ts';

type CellReader = (cell: Cell) => Value | Problem | undefined;

const LIST_SEPARATOR = /[,;|，；｜、\r\n]/;
const BOOLEANS = new Map<string, boolean>([
  ...'true yes y on 1 是 真 有 开 启用 √ ✓ ✔'.split(' ').map((word) => [word, true] as const),
  ...'false no n off 0 否 假 无 关 停用 × ✗ ✘'.split(' ').map((word) => [word, false] as const),
]);

/** Reads cells as a column's type. An empty cell gives undefined. */
export function cellReader(column: Column, rules: TimeRules): CellReader {
  const fromText = textReader(column, rules);
  return (cell) => {
    if (isEmpty(cell)) return undefined;
    if (cell instanceof Problem) return cell;
    if (Array.isArray(cell)) {
      if (column.type !== 'list' && column.type !== 'text_or_list')
        return new Problem('this is a list. Give one value.');
      return cell.length > 0 ? cell : undefined;
    }
    if (cell instanceof DateCell && column.type === 'time')
      return readTime(cell, { ...rules, dateOnly: column.dateOnly });
    if (typeof cell === 'number' && Math.abs(cell) >= 1e15) {
      return new Problem('a number of over 15 digits loses its last ones. Store it as text, and type it again.');
    }
    // Fixed-width exports pad with NUL, which PostgreSQL cannot store.
    const text = textOf(cell).replaceAll('\0', '');
    return (column.type === 'text' ? text : text.trim()) ? fromText(text) : undefined;
  };
}

/** A list as one cell: joined by commas, or as JSON where that would not read back. */
export function writeList(items: readonly string[]): string {
  const isPlain = (item: string): boolean =>
    item !== '' && item === item.trim() && !item.startsWith('[') && !LIST_SEPARATOR.test(item);
  return items.every(isPlain) ? items.join(', ') : JSON.stringify(items);
}

function textReader(column: Column, rules: TimeRules): (text: string) => Value | Problem | undefined {
  switch (column.type) {
    case 'text':
      return (text) => text;
    case 'list':
      return readList;
    case 'text_or_list':
      return (text) => (text.startsWith('["') ? readList(text) : text);
    case 'time': {
      const own = { ...rules, dateOnly: column.dateOnly };
      return (text) => readTime(text, own);
    }
    case 'boolean':
      return (text) =>
        BOOLEANS.get(fold(text)) ?? new Problem(`${quote(text)} is neither yes nor no. Write true or false, 是 or 否.`);
    case 'enum': {
      const entries = Object.entries(column.values);
      const byName = new Map(
        entries.flatMap(([value, aliases]) => [value, ...aliases].map((name) => [fold(name), value])),
      );
      const choices = entries.map(([value, [alias]]) => (alias ? `${value} (${alias})` : value)).join(', ');
      return (text) => byName.get(fold(text)) ?? new Problem(`${quote(text)} is not one of: ${choices}.`);
    }
  }
}

function readList(text: string): string[] | Problem | undefined {
  if (text.startsWith('["')) {
    try {
      return (JSON.parse(text) as unknown[]).map((item) => (typeof item === 'string' ? item : JSON.stringify(item)));
    } catch {
      return new Problem(`${quote(text)} starts as a JSON list but is not one. Separate the items with commas.`);
    }
  }
  const items = text
    .split(LIST_SEPARATOR)
    .map((item) => item.trim())
    .filter(Boolean);
  return items.length > 0 ? items : undefined;
}

function textOf(cell: string | number | boolean | DateCell): string {
  if (cell instanceof DateCell)
    return new Date(cell.wallMs)
      .toISOString()
      .slice(0, cell.showsTime ? 19 : 10)
      .replace('T', ' ');
  // Spreadsheets store 0.1 + 0.2 with 17 digits and show 15.
  return String(typeof cell === 'number' ? Number(cell.toPrecision(15)) : cell);
}
