import { fieldsOf, type Field } from './options.ts';
import type { Route } from './routes.built.ts';
import { TUNING, type Tuning } from './tuning.ts';

/** How an operation's input is typed on a command line. */
export interface Plan extends Tuning {
  readonly operation: Route;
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

export function planOf(operation: Route): Plan {
  const { http, paged, sealed } = operation;
  const tuning = TUNING[operation.name] ?? {};
  const params = fieldsOf(operation.params).sort(
    (a, b) => http.path.indexOf(`{${a.name}}`) - http.path.indexOf(`{${b.name}}`),
  );
  const wholeQuery = fieldsOf(operation.query);
  const isList = paged && PAGING.every((paging) => wholeQuery.some(({ name }) => name === paging));
  const query = wholeQuery.filter(({ name }) => !isList || !PAGING.includes(name));
  const body = operation.body && fieldsOf(operation.body);
  // What may be a secret comes only from a file, so that it stays out of the shell's history.
  const typed = [...query, ...(body ?? []).filter(({ open }) => !(open && sealed))];
  const positional = typed.filter(({ name }) => tuning.positional?.includes(name));
  const offered = typed.filter((field) => !positional.includes(field));
  return { ...tuning, operation, params, query, body, args: [...params, ...positional], offered, isList };
}
