import * as contracts from '@countersign/contracts';
import type { HttpRoute, Operation } from '@countersign/contracts';

export type HttpOperation = Operation & { readonly http: HttpRoute<unknown> };

export const HTTP_OPERATIONS = Object.values<unknown>(contracts).filter(
  (value): value is HttpOperation => typeof value === 'object' && value !== null && 'http' in value,
);
