// The build runs this module and keeps only its result, because making every schema would double a command's start.
import { z } from 'zod';
import * as contracts from '@countersign/contracts';
import type { HttpRoute, Operation } from '@countersign/contracts';

export type Schema = z.core.JSONSchema.JSONSchema;

/** An operation with a route, as plain data. */
export interface Route extends Pick<Operation, 'name' | 'sealed' | 'timeoutMs'> {
  readonly http: Pick<HttpRoute<unknown>, 'method' | 'path' | 'summary' | 'bytes'>;
  readonly params?: Schema;
  readonly query?: Schema;
  readonly body?: Schema;
  /** Its answer is one page of a list that ends, unlike a feed. */
  readonly paged: boolean;
}

type HttpOperation = Operation & { readonly http: HttpRoute<unknown> };

function routeOf({ name, sealed, timeoutMs, http, input, output }: HttpOperation): Route {
  const { method, path, summary, bytes, documentedBody } = http;
  const { params, query, body }: Partial<Record<string, z.ZodType>> = (input as z.ZodObject).shape;
  const { items, next_cursor }: Partial<Record<string, z.ZodType>> = (output as Partial<z.ZodObject>).shape ?? {};
  const schemaOf = (shape?: z.ZodType): Schema | undefined =>
    shape && z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' });
  return {
    name,
    sealed,
    timeoutMs,
    http: { method, path, summary, bytes },
    params: schemaOf(params),
    query: schemaOf(query),
    body: schemaOf(documentedBody ?? body),
    paged: items !== undefined && next_cursor?.safeParse(null).success === true,
  };
}

export const ROUTES: readonly Route[] = Object.values<unknown>(contracts)
  .filter((value): value is HttpOperation => typeof value === 'object' && value !== null && 'http' in value)
  .map(routeOf);
