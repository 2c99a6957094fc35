import { isDeepStrictEqual } from 'node:util';
import { SECRET_MASK, siteOf } from '@countersign/contracts';
import type { Section } from './sections.ts';

export interface Change {
  readonly field: string;
  readonly before?: unknown;
  readonly after?: unknown;
}

export interface Difference {
  readonly changes: Change[];
  /** The server never shows a secret, so these may have changed or not. */
  readonly not_compared: string[];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function differenceOf(
  saved: object,
  wanted: object,
  { kept, secret }: Pick<Section, 'kept' | 'secret'>,
): Difference {
  const difference: Difference = { changes: [], not_compared: [] };
  function visit(path: string[], before: unknown, after: unknown): void {
    const field = path.join('.');
    if (after === undefined && kept?.includes(field)) return;
    if (isRecord(before ?? {}) && isRecord(after ?? {})) {
      const [from, to] = [before, after].map((side) => new Map(Object.entries(side ?? {})));
      for (const key of new Set([...(to?.keys() ?? []), ...(from?.keys() ?? [])])) {
        visit([...path, key], from?.get(key) ?? undefined, to?.get(key) ?? undefined);
      }
    } else if (after !== undefined && typeof before === 'string' && before.includes(SECRET_MASK)) {
      if (leadsElsewhere(before, after))
        difference.changes.push({ field, before, after: `${siteOf(after)}/${SECRET_MASK}` });
      else difference.not_compared.push(field);
    } else if (!isDeepStrictEqual(before, after)) {
      const hides = secret?.includes(path[0] ?? '') && ['string', 'object'].includes(typeof after);
      difference.changes.push({ field, before, after: hides ? SECRET_MASK : after });
    }
  }
  visit([], saved, wanted);
  return difference;
}

/** Even a masked address shows its site. */
function leadsElsewhere(shown: string, wanted: unknown): wanted is string {
  return typeof wanted === 'string' && URL.canParse(shown) && URL.canParse(wanted) && siteOf(shown) !== siteOf(wanted);
}

/** `-` and `+` lines. Of a long text, only the stretch that differs. */
export function linesOf({ field, before, after }: Change): string[] {
  if (![before, after].some((side) => typeof side === 'string' && side.includes('\n'))) {
    const line = (sign: string, value: unknown): string[] =>
      value === undefined ? [] : [`${sign} ${field}: ${JSON.stringify(value)}`];
    return [...line('-', before), ...line('+', after)];
  }
  const [from = [], to = []] = [before, after].map((side) => (typeof side === 'string' ? side.split('\n') : []));
  const shared = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shared && from[head] === to[head]) head++;
  while (head + tail < shared && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const middle = (sign: string, lines: string[]): string[] =>
    lines.slice(head, lines.length - tail).map((line) => `${sign}   ${line}`);
  return [`  ${field}, from line ${head + 1}:`, ...middle('-', from), ...middle('+', to)];
}
