import { z } from 'zod';
import { operation, type Operation } from './operation.ts';
import type { ServiceName } from './services.ts';

/** Answered by one replica of the service, after a round trip to its database. */
export function pingOf(service: ServiceName): Operation<z.ZodNull, z.ZodNull> {
  return operation({ service, name: 'ping', access: 'service', input: z.null(), output: z.null(), timeoutMs: 3000 });
}

export const vitals = z.object({
  outbox_age_s: z.number(),
  /** Of the oldest message in the outbox. */
  outbox_subject: z.string().nullable(),
  dead_letters: z.number().int(),
  /** The loops of the answering replica that hang or keep failing. */
  stalled: z.array(z.string()),
});
export type Vitals = z.infer<typeof vitals>;

export function vitalsOf(service: ServiceName): Operation<z.ZodNull, typeof vitals> {
  return operation({ service, name: 'vitals', access: 'service', input: z.null(), output: vitals, timeoutMs: 5000 });
}
