import type { FastifyInstance } from 'fastify';
import { CALLBACK_PREFIX, receiveCallback } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

const BODY_BYTES_MAX = 100_000;

/** Where platforms push the outcome of a post. They hold no token: the confirmer checks each one's signature. */
export function routeCallbacks(app: FastifyInstance, service: ServiceCore): void {
  void app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string' }, async (_request: unknown, text: string) => text);
    scope.route<{ Params: { id: string }; Querystring: Record<string, string>; Body: string | undefined }>({
      method: ['GET', 'POST'],
      url: `${CALLBACK_PREFIX}:id`,
      bodyLimit: BODY_BYTES_MAX,
      async handler({ params: { id }, method, query, body = '' }, reply) {
        const answer = await call(service, receiveCallback, { id, method, query, body });
        // A handshake's answer is text that its sender chose.
        reply.header('x-content-type-options', 'nosniff');
        return reply.code(answer.status).type('text/plain; charset=utf-8').send(answer.body);
      },
    });
  });
}
