import type { Client } from '@countersign/client';
import { Refusal } from '@countersign/contracts';
import { HTTP_OPERATIONS, type HttpOperation } from './operations.ts';

export type Saved = Record<string, unknown>;

/** What a `PUT` would replace, if anything: from the `GET` on its path, or else from the list above it. */
export async function currentOf(
  client: Client,
  put: HttpOperation,
  params: Readonly<Record<string, string>>,
): Promise<Saved | undefined> {
  const getOn = (path: string): HttpOperation | undefined =>
    HTTP_OPERATIONS.find(({ http }) => http.method === 'GET' && http.path === path);
  const one = getOn(put.http.path);
  const list = getOn(put.http.path.replace(/\/\{id\}$/, ''));
  try {
    if (one) return (await client.call(one, { params })) as Saved;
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
