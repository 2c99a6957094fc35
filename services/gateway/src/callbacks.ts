import type { FastifyInstance, FastifyReply } from 'fastify';
import { CALLBACK_PREFIX, receiveCallback } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

const POST_CALLBACK_BYTES_MAX = 100_000;

export interface Callback {
  readonly method: string;
  readonly query: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, unknown>>;
  /** As it came, since signatures are over these very characters. */
  readonly body: string;
}

/** A route that platforms call, at `prefix` and an id. They hold no token, so `receive` must check a signature. */
export function routeCallbacks(
  app: FastifyInstance,
  prefix: string,
  bodyLimit: number,
  receive: (id: string, callback: Callback, reply: FastifyReply) => Promise<string | object>,
): void {
  void app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string' }, async (_request: unknown, text: string) => text);
    scope.route<{ Params: { id: string }; Querystring: Callback['query']; Body: string | undefined }>({
      method: ['GET', 'POST'],
      url: `${prefix}:id`,
      bodyLimit,
      handler({ params, method, query, headers, body = '' }, reply) {
        // A handshake's answer is text that its sender chose.
        reply.header('x-content-type-options', 'nosniff');
        return receive(params.id, { method, query, headers, body }, reply);
      },
    });
  });
}

/** Where platforms push the outcome of a post, for the confirmer to judge. */
export function routePostCallbacks(app: FastifyInstance, service: ServiceCore): void {
  routeCallbacks(app, CALLBACK_PREFIX, POST_CALLBACK_BYTES_MAX, async (id, { method, query, body }, reply) => {
    const answer = await call(service, receiveCallback, { id, method, query, body });
    reply.code(answer.status);
    return answer.body;
  });
}
