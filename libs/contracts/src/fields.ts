import { z } from 'zod';

/** Whether PostgreSQL stores it unchanged: it refuses NUL, and UTF-8 cannot hold half of a surrogate pair. */
export function isStorable(value: string): boolean {
  return !value.includes('\0') && value.isWellFormed();
}

export function text(charsMax: number): z.ZodString {
  return z.string().max(charsMax).refine(isStorable, 'must not hold NUL or a lone surrogate');
}

export function filledText(charsMax: number): z.ZodString {
  return text(charsMax).regex(/\S/, 'must not be blank');
}

/** Makes text from outside storable, where refusing it is no option: an error message, a dead letter's cause. */
export function storable(value: string, charsMax: number): string {
  return value.slice(0, charsMax).replaceAll('\0', '\uFFFD').toWellFormed();
}

/** Names an actor, pool, channel or schedule. It has no `:`, which separates the parts of a run's code. */
export const name = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.@-]{0,63}$/u,
    'must be 1 to 64 letters, digits or _ . @ -, starting with a letter or digit',
  );

export const sha256Hex = z
  .string()
  .regex(/^[\da-f]{64}$/i, 'must be a SHA-256 in 64 hexadecimal digits')
  .toLowerCase();

/** Java leaves out `:00`, `%z` gives `+0800`, Python and SQL put a space for the `T`, and a query reads `+` as a space. */
function asRfc3339(time: string): string {
  return time
    .replace(/^(.{10}T[\d:.]+) (?=\d\d:?\d\d$)/, '$1+')
    .replace(/^(.{10}) /, '$1T')
    .replace(/^(.{10}T\d\d:\d\d)(?=[Z+-])/, '$1:00')
    .replace(/([+-]\d\d)(\d\d)?$/, (_, hours: string, minutes = '00') => `${hours}:${minutes}`);
}

export const instant = z
  .string()
  .overwrite(asRfc3339)
  .check(
    z.iso.datetime({
      offset: true,
      abort: true,
      error: 'must be an ISO 8601 time with a zone, such as 2027-01-05T09:00:00+08:00',
    }),
  )
  .refine((value) => /^(19|2\d)\d\d-/.test(value), 'must be between the years 1900 and 2999')
  .overwrite((value) => (Number.isNaN(Date.parse(value)) ? value : new Date(value).toISOString()));

/** `true` or `false` in a query. */
export const flag = z.union([z.boolean(), z.stringbool()]);

export const pageQuery = {
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: text(500).optional().describe('The `next_cursor` of the page before.'),
};

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export function page<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

const MISSING = 'is required';

/** One line that names each wrong field. */
export function explainIssues(error: z.ZodError): string {
  const lines = error.issues.slice(0, 5).map((issue) => {
    const [{ path }, message] = [issue, plainly(issue)];
    const field = path.filter((step, depth) => depth > 0 || !['body', 'query', 'params'].includes(String(step)));
    if (field.length > 0) return `${field.join('.')}: ${message}`;
    return message === MISSING ? `${path.join('.')}: ${message}` : message;
  });
  return storable(lines.join('; '), 1000);
}

/** Zod's own words for the two commonest slips speak of JavaScript. */
function plainly(issue: z.core.$ZodIssue): string {
  if (issue.message.endsWith('received undefined') && issue.path.length > 0) return MISSING;
  if (issue.code === 'invalid_value' && issue.message.startsWith('Invalid option'))
    return `must be one of: ${issue.values.join(', ')}`;
  return issue.message;
}

/** Trims a post, but for the full-width spaces with which Chinese indents its first paragraph. */
export function trimPost(text: string): string {
  return text.trimEnd().replace(/^[^\S\u3000]+/, '');
}
