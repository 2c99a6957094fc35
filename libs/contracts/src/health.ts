import { z } from 'zod';
import { operation, type Operation } from './operation.ts';
import type { ServiceName } from './services.ts';

/** Answered by one replica of the service, after a round trip to its database. */
export function pingOf(service: ServiceName): Operation<z.ZodNull, z.ZodNull> {
  return operation({ service, name: 'ping', access: 'service', input: z.null(), output: z.null(), timeoutMs: 3000 });
}
