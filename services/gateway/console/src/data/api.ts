import { keepPreviousData, MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { useInfiniteQuery, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { z } from 'zod';
import { Client } from '@countersign/client';
import { Refusal, type Operation, type Page } from '@countersign/contracts';

/** What makes no event, such as a comment or an alert, shows within this. */
const POLL_MS = 15_000;
export const SESSION_KEY = ['session'];

export const api = new Client({ retryMs: 3000 });

function noticeSignOut(error: unknown): void {
  if (error instanceof Refusal && error.status === 401) void queries.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queries = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut, onSettled: () => refresh() }),
  // The client retries what is worth it, and a server on this machine needs no network.
  defaultOptions: {
    queries: { retry: false, refetchInterval: POLL_MS, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Reads again what is on the page, without waiting for it. */
function refresh(): void {
  void queries.invalidateQueries();
}

export interface Reading<Data> {
  readonly data: Data | undefined;
  readonly error: Error | null;
  refetch(): unknown;
}

export function useRead<In extends z.ZodType, Out extends z.ZodType>(
  operation: Operation<In, Out>,
  input: z.input<In>,
  { enabled = true, keep = false, poll = true }: { enabled?: boolean; keep?: boolean; poll?: boolean } = {},
): UseQueryResult<z.output<Out>> {
  return useQuery<z.output<Out>>({
    queryKey: [operation.name, input],
    queryFn: ({ signal }) => api.call(operation, input, { signal }),
    enabled,
    refetchInterval: poll && POLL_MS,
    placeholderData: keep ? keepPreviousData : undefined,
  });
}

export interface Listing<Item> extends Reading<Item[]> {
  /** Present while there is a further page. */
  readonly more?: () => void;
}

type ItemOf<Out extends z.ZodType<Page<unknown>>> = z.output<Out>['items'][number];

/** A list, a page at a time. The last rows stay in view while a new filter loads. */
export function useList<In extends z.ZodType, Out extends z.ZodType<Page<unknown>>>(
  operation: Operation<In, Out>,
  input: z.input<In> & { query: object },
  { poll = true }: { poll?: boolean } = {},
): Listing<ItemOf<Out>> & { lastPage?: z.output<Out> } {
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [operation.name, 'pages', input],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor, signal }): Promise<Page<unknown>> =>
      api.call(operation, { ...input, query: { ...input.query, cursor } }, { signal }),
    refetchInterval: poll && POLL_MS,
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
  });
  return {
    data: data?.pages.flatMap((page) => page.items),
    lastPage: data?.pages.at(-1) as z.output<Out> | undefined,
    error,
    refetch,
    more: hasNextPage ? () => void fetchNextPage() : undefined,
  };
}

/** The first thousand of a list, to choose from. */
export function useChoices<Out extends z.ZodType<Page<unknown>>>(
  operation: Operation<z.ZodType<unknown, { query: { limit?: unknown } }>, Out>,
  enabled: boolean = true,
): ItemOf<Out>[] | undefined {
  return useRead(operation, { query: { limit: 1000 } }, { enabled }).data?.items;
}
