import { Problem, type Cell } from './cell.ts';
import { ROW_SIZE_MAX, rowTooLarge } from './limits.ts';

export interface JsonLine {
  readonly row: number;
  readonly fields: [name: string, cell: Cell][] | Problem;
}

/** Blank lines, comments, and the fence around a file that was copied from a chat. */
const NO_RECORD = /^\s*(?:$|#|\/\/|```)/;
/** A carriage return that ends a chunk may be the first half of a Windows line end. */
const LINE_END = /\r?\n|\r(?!$)/;

/** The first line that could hold a record, without its indentation. */
export function firstRecord(head: string): string {
  return (
    head
      .split(LINE_END)
      .find((line) => !NO_RECORD.test(line))
      ?.trimStart() ?? ''
  );
}

export async function* readJsonLines(text: AsyncIterable<string>): AsyncGenerator<JsonLine> {
  let row = 0;
  let rest = '';
  for await (const chunk of text) {
    const lines = (rest + chunk).split(LINE_END);
    rest = lines.pop() ?? '';
    for (const line of lines) {
      row += 1;
      if (line.length > ROW_SIZE_MAX) throw rowTooLarge(row);
      if (!NO_RECORD.test(line)) yield { row, fields: fieldsOf(line) };
    }
    if (rest.length > ROW_SIZE_MAX) throw rowTooLarge(row + 1);
  }
  if (!NO_RECORD.test(rest)) yield { row: row + 1, fields: fieldsOf(rest) };
}

function fieldsOf(line: string): JsonLine['fields'] {
  const fix = 'Write one whole JSON object on each line.';
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    return new Problem(`the line is not JSON (${(error as SyntaxError).message}). ${fix}`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return new Problem(`the line is not an object. ${fix}`);
  return Object.entries(value).map(([name, field]) => [name, cellOf(field)]);
}

function cellOf(value: unknown): Cell {
  if (value === null) return undefined;
  if (typeof value !== 'object') return value as string | number | boolean;
  if (Array.isArray(value) && value.every((item) => typeof item !== 'object')) return value.map(String);
  return new Problem('this is nested JSON. Give text, or a list of texts.');
}
