import type { Callable, Client } from '@countersign/client';
import { Refusal } from '@countersign/contracts';
import { ROUTES, type Route } from './routes.built.ts';

export type Saved = Record<string, unknown>;

/** What a `PUT` would replace, if anything: from the `GET` on its path, or else from the list above it. */
export async function currentOf(
  client: Client,
  put: Callable,
  params: Readonly<Record<string, string>>,
): Promise<Saved | undefined> {
  const path = put.http?.path ?? '';
  const getOn = (wanted: string): Route | undefined =>
    ROUTES.find(({ http }) => http.method === 'GET' && http.path === wanted);
  const one = getOn(path);
  const list = getOn(path.replace(/\/\{id\}$/, ''));
  try {
    if (one) return (await client.request(one, { params })) as Saved;
    if (!list) return undefined;
    for await (const item of client.items(list as never, { params, query: { limit: 1000 } } as never)) {
      if ((item as Saved).id === params.id) return item as Saved;
    }
    return undefined;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return undefined;
    throw error;
  }
}
