/** Lenient readers for request bodies, whose shape is the sender's to get wrong. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Numbers count too, since platforms take ids in either form. */
export function str(value: unknown): string {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value : '';
}

/** Undefined unless `text` is a JSON object; each platform has its own error for that. */
export function parseFields(text: string): Fields | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  try {
    return fields(JSON.parse(text));
  } catch {
    return undefined;
  }
}
