import type { FastifyInstance } from 'fastify';
import { Refusal } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import type { Authenticate } from '../authenticate.ts';
import type { McpEndpoint } from './endpoint.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

export function routeMcp(app: FastifyInstance, { log }: ServiceCore, authenticate: Authenticate): void {
  // The SDK is large, and many servers never see an agent.
  let endpoint: Promise<McpEndpoint> | undefined;
  const ownHosts = [...LOOPBACK, URL.parse(process.env.COUNTERSIGN_PUBLIC_URL ?? '')?.hostname ?? []].flat();
  app.route({
    method: ['GET', 'POST', 'DELETE'],
    url: '/mcp',
    async onRequest(request) {
      const { origin, authorization } = request.headers;
      if (origin !== undefined && !ownHosts.includes(URL.parse(origin)?.hostname ?? '')) {
        throw new Refusal(403, 'foreign_origin', 'A page on another site may not call /mcp. Call it from a server.');
      }
      if (!authorization) throw new Refusal(401, 'unauthenticated', 'Send the header "Authorization: Bearer <token>".');
      request.caller = await authenticate(request);
    },
    async handler(request) {
      endpoint ??= import('./endpoint.ts').then(({ mcpEndpoint }) => mcpEndpoint(app, log));
      return (await endpoint).answer(request);
    },
  });
  app.addHook('preClose', async () => (await endpoint)?.close());
}
