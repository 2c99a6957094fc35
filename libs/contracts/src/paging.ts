import type { z } from 'zod';
import { isStorable, type Page } from './fields.ts';
import { Refusal } from './refusal.ts';

/** Turns up to `limit + 1` rows into a page. The extra row only shows that there is more. */
export function toPage<Row, Item>(
  rows: readonly Row[],
  limit: number,
  view: (row: Row) => Item,
  position: (row: Row) => unknown,
): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(view),
    next_cursor: last === undefined ? null : cursorAt(position(last)),
  };
}

export function cursorAt(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

/** The position that `toPage` put into a cursor. */
export function readCursor<Position>(cursor: string | undefined, shape: z.ZodType<Position>): Position | undefined {
  if (cursor === undefined) return undefined;
  try {
    return shape.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString(), requireStorable));
  } catch {
    throw new Refusal(400, 'invalid_request', 'cursor: pass the next_cursor of the page before, unchanged.');
  }
}

function requireStorable(_key: string, value: unknown): unknown {
  if (typeof value === 'string' && !isStorable(value)) throw new RangeError('No list holds this text');
  return value;
}
