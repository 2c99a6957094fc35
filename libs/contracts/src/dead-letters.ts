import { z } from 'zod';
import { page, pageQuery, text } from './fields.ts';
import { operation, type Operation } from './operation.ts';
import { SERVICE_NAMES, type ServiceName } from './services.ts';

const serviceName = z.enum(SERVICE_NAMES);

export const deadLetter = z.object({
  id: z.string().describe('The service and a number, such as `task-service.17`.'),
  service: serviceName,
  origin: z.string().describe('A NATS subject, `kafka:` and a topic, or `job:` and a kind of job.'),
  cause: z.string(),
  body: z.string().describe('As UTF-8 text. A list shows only its first 1,000 bytes.'),
  bytes: z.number().int(),
  trace_id: z.string().nullable(),
  created_at: z.string(),
});
export type DeadLetterView = z.infer<typeof deadLetter>;

const origin = text(300).optional();
const byId = z.object({ params: z.object({ id: text(100) }) });

export const listDeadLetters = operation({
  service: 'gateway',
  name: 'dead-letters.list',
  access: 'operator',
  input: z.object({ query: z.strictObject({ service: serviceName.optional(), origin, ...pageQuery }) }),
  output: page(deadLetter).extend({
    unreachable: z.array(serviceName).describe('Services that did not answer, whose letters are missing here.'),
  }),
  http: {
    method: 'GET',
    path: '/v1/dead-letters',
    summary: 'List messages and jobs that were set aside, newest first',
  },
});

export const getDeadLetter = operation({
  service: 'gateway',
  name: 'dead-letters.get',
  access: 'operator',
  input: byId,
  output: deadLetter,
  http: { method: 'GET', path: '/v1/dead-letters/{id}', summary: 'A dead letter with its whole body' },
});

export const replayDeadLetter = operation({
  service: 'gateway',
  name: 'dead-letters.replay',
  access: 'operator',
  input: byId,
  output: deadLetter,
  http: {
    method: 'POST',
    path: '/v1/dead-letters/{id}/replay',
    summary: 'Hand a dead letter back to its origin; if it fails again, it returns under a new id',
    statuses: [202],
  },
});

export const dropDeadLetter = operation({
  service: 'gateway',
  name: 'dead-letters.drop',
  access: 'operator',
  input: byId,
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/dead-letters/{id}', summary: 'Drop a dead letter', statuses: [204] },
});

const ownQuery = z.object({ origin, before: z.number().int().optional(), limit: z.number().int() });
const ownAction = z.object({ action: z.enum(['get', 'replay', 'drop']), number: z.number().int(), by: z.string() });

/** Each service keeps its own dead letters, and the gateway gathers them. */
export function deadLettersOf(service: ServiceName): {
  list: Operation<typeof ownQuery, z.ZodArray<typeof deadLetter>>;
  act: Operation<typeof ownAction, z.ZodNullable<typeof deadLetter>>;
} {
  const own = { service, access: 'service', timeoutMs: 8000 } as const;
  return {
    list: { ...own, name: 'own-dead-letters.list', input: ownQuery, output: z.array(deadLetter) },
    act: { ...own, name: 'own-dead-letters.act', input: ownAction, output: deadLetter.nullable() },
  };
}
