import type { z } from 'zod';
import type { HttpOperation } from './operations.ts';
import { fieldsOf, type Field } from './options.ts';
import { TUNING, type Tuning } from './tuning.ts';

/** How an operation's input is typed on a command line. */
export interface Plan extends Tuning {
  readonly operation: HttpOperation;
  readonly params: readonly Field[];
  readonly query: readonly Field[];
  readonly body: readonly Field[] | undefined;
  /** The path's parameters, then the fields that the tuning makes `positional`. */
  readonly args: readonly Field[];
  readonly offered: readonly Field[];
  /** It is read page by page, so `--limit` counts across pages. */
  readonly isList: boolean;
}

const PAGING = ['limit', 'cursor'];

export function planOf(operation: HttpOperation): Plan {
  const { http, input, output, sealed } = operation;
  const tuning = TUNING[operation.name] ?? {};
  const shape: Partial<Record<string, z.ZodType>> = (input as z.ZodObject).shape;
  const params = fieldsOf(shape.params).sort(
    (a, b) => http.path.indexOf(`{${a.name}}`) - http.path.indexOf(`{${b.name}}`),
  );
  const wholeQuery = fieldsOf(shape.query);
  const isList =
    // A feed's cursor is never null, since it has no end.
    (output as Partial<z.ZodObject>).shape?.next_cursor?.safeParse(null).success === true &&
    'items' in ((output as Partial<z.ZodObject>).shape ?? {}) &&
    PAGING.every((paging) => wholeQuery.some(({ name }) => name === paging));
  const query = wholeQuery.filter(({ name }) => !isList || !PAGING.includes(name));
  const body = shape.body && fieldsOf(http.documentedBody ?? shape.body);
  // What may be a secret comes only from a file, so that it stays out of the shell's history.
  const typed = [...query, ...(body ?? []).filter(({ open }) => !(open && sealed))];
  const positional = typed.filter(({ name }) => tuning.positional?.includes(name));
  const offered = typed.filter((field) => !positional.includes(field));
  return { ...tuning, operation, params, query, body, args: [...params, ...positional], offered, isList };
}
