import type { FastifyInstance, FastifyReply } from 'fastify';
import * as contracts from '@countersign/contracts';
import type { Caller, HttpRoute, Operation } from '@countersign/contracts';
import { callForJson, type ServiceCore } from '@countersign/messaging';
import type { Authenticate } from './authenticate.ts';
import { Shares } from './shares.ts';

/** Well under what a service takes for one operation. */
const REQUESTS_EACH = 2000;

export type HttpOperation = Operation & { readonly http: HttpRoute<unknown> };

/** Every operation in the contracts that has a route. */
export const HTTP_OPERATIONS = Object.values<unknown>(contracts).filter(
  (value): value is HttpOperation => typeof value === 'object' && value !== null && 'http' in value,
);

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route of an operation, before its body is read. */
    caller: Caller;
  }
}

/** The gateway only finds out who is asking. The service that owns the data checks the input and the caller's rights. */
export function routeOperations(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  const shares = new Shares(REQUESTS_EACH, `${REQUESTS_EACH} requests in hand`);
  app.decorateRequest('caller');
  for (const operation of HTTP_OPERATIONS) {
    const { http } = operation;
    if (http.bytes) continue;
    app.route({
      method: http.method,
      url: http.path.replace(/\{(\w+)\}/g, ':$1'),
      async onRequest(request) {
        request.caller = await authenticate(request);
      },
      async handler(request, reply) {
        const { params, query, body, headers, caller } = request;
        const traceparent = headers.traceparent?.toString();
        const work = shares.during(caller.id, () =>
          callForJson(
            service,
            operation,
            { params, query: withoutBlanks(query), body },
            { caller, traceparent, hungUp: operation.waits ? whenClosed(reply) : undefined },
          ),
        );
        request.work = work;
        const json = await work;
        const status = http.status?.(JSON.parse(String(json))) ?? http.statuses?.[0] ?? 200;
        if (status === 204) return reply.code(status).send();
        return reply.code(status).type('application/json; charset=utf-8').send(json);
      },
    });
  }
}

function whenClosed({ raw }: FastifyReply): AbortSignal {
  const line = new AbortController();
  raw.once('close', () => line.abort());
  return line.signal;
}

/** `?status=&owner=li` filters by owner alone, as a form with an empty field means. */
export function withoutBlanks(query: unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(query as object).filter(([, value]) => value !== ''));
}
