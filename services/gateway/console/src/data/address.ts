import { navigate, usePathname, useSearch } from 'wouter/use-browser-location';
import { REVIEW_CODE_PREFIX, RUN_CODE_PREFIX } from '@countersign/contracts';

export type Filters = Readonly<Record<string, string | undefined>>;

export function withQuery(path: string, query: Filters): string {
  const search = new URLSearchParams(Object.entries(query).filter((pair): pair is [string, string] => !!pair[1]));
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

/** The page's filters, which live in its address so that it can be shared. */
export function useFilters(): [Filters, (changes: Filters) => void] {
  const read = (search: string): Filters => Object.fromEntries(new URLSearchParams(search));
  return [
    read(useSearch()),
    (changes) => navigate(withQuery(location.pathname, { ...read(location.search), ...changes }), { replace: true }),
  ];
}

/** The id that ends the address. The router's own parameters are half decoded, which spoils a code with `%`. */
export function useIdInPath(): string {
  return decodeURIComponent(usePathname().split('/').findLast(Boolean) ?? '');
}

export function pathTo(section: string, id: string): string {
  return `/${section}/${encodeURIComponent(id)}`;
}

/** Runs and reviews are tickets with pages of their own. */
export function ticketPath(code: string, status?: string): string {
  if (code.startsWith(RUN_CODE_PREFIX)) return pathTo('runs', code);
  const isOpenReview =
    code.startsWith(REVIEW_CODE_PREFIX) && ['submitted', 'returned', 'blocked'].includes(status ?? '');
  return pathTo(isOpenReview ? 'reviews' : 'tickets', code);
}
