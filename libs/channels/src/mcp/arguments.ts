const PLACEHOLDER = /\{(\w+)\}/g;
const ONLY_PLACEHOLDER = /^\{(\w+)\}$/;

type Arguments = Readonly<Record<string, unknown>>;

export function placeholdersIn(template: Arguments = {}): string[] {
  return [...new Set(Array.from(JSON.stringify(template).matchAll(PLACEHOLDER), ([, name = '']) => name))];
}

/**
 * Fills the placeholders in one pass, so that braces in a post stay text. A placeholder that stands alone keeps its
 * value's type, and its argument is left out when it has no value.
 */
export function fillArguments(
  template: Arguments = {},
  values: Readonly<Record<string, string | number | undefined>>,
): Record<string, unknown> {
  const filled = JSON.stringify(template, (_field, value: unknown) => {
    if (typeof value !== 'string') return value;
    const only = ONLY_PLACEHOLDER.exec(value)?.[1];
    return only ? values[only] : value.replace(PLACEHOLDER, (_all, name: string) => String(values[name] ?? ''));
  });
  return JSON.parse(filled) as Record<string, unknown>;
}

/** What a tool's result holds at a dotted path, such as `items.0.id`; `.` is the whole result. */
export function valueAt(result: unknown, path: string): unknown {
  return path
    .split('.')
    .filter(Boolean)
    .reduce((value, field) => (value && typeof value === 'object' ? (value as Arguments)[field] : undefined), result);
}
