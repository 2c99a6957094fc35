import type { FastifyInstance } from 'fastify';
import { pingOf, Refusal, SERVICE_NAMES } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

export function routeHealth(app: FastifyInstance, service: ServiceCore): void {
  app.get('/healthz', () => ({ status: 'ok' }));

  app.get('/readyz', async () => {
    const pings = await Promise.allSettled(SERVICE_NAMES.map((name) => call(service, pingOf(name), null)));
    const silent = SERVICE_NAMES.filter((_name, index) => pings[index]?.status === 'rejected');
    if (silent.length === 0) return { status: 'ok' };
    // Anyone may ask, so a cause is given by its code alone.
    const causes = pings.flatMap((ping) => (ping.status === 'rejected' ? [(ping.reason as Refusal).code] : []));
    const named = silent.map((name, index) => `${name} (${causes[index]})`).join(', ');
    throw new Refusal(503, 'not_ready', `Not ready: ${named}. See their logs.`, { services: silent, causes });
  });
}
