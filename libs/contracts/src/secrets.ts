import { z } from 'zod';
import { operation, type Operation } from './operation.ts';
import type { ServiceName } from './services.ts';

const resealed = z.object({
  key_id: z.string().describe('The key that now seals every stored secret.'),
  resealed: z.number().int(),
});

export const rotateSecrets = operation({
  service: 'dispatcher',
  name: 'secrets.rotate',
  access: 'admin',
  input: z.object({}),
  output: resealed,
  http: { method: 'POST', path: '/v1/secrets/rotate', summary: 'Seal every stored secret with the first secret key' },
  timeoutMs: 70_000,
});

/** One service's share of a rotation. */
export function resealOf(service: ServiceName): Operation<z.ZodNull, typeof resealed> {
  const name = 'secrets.reseal';
  return operation({ service, name, access: 'service', input: z.null(), output: resealed, timeoutMs: 60_000 });
}
