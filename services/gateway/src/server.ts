import { fastify, type FastifyInstance, type FastifyRequest } from 'fastify';
import { Refusal } from '@countersign/contracts';
import { SetupError } from '@countersign/database';
import type { ServiceCore } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import { budgetBodies } from './body-budget.ts';
import { parseBody } from './json-body.ts';
import { BODY_BYTES_MAX, sendProblem } from './problems.ts';
import { traceRequests } from './tracing.ts';

const DEFAULT_PORT = 7420;
const CONNECTIONS_MAX = 10_000;

/** A server with no routes yet, which reads JSON and answers every failure with a problem document. */
export function createServer({ log, tracer }: ServiceCore): FastifyInstance {
  const app = fastify({
    bodyLimit: BODY_BYTES_MAX,
    requestTimeout: 120_000,
    // A task_code of 200 Chinese characters, percent-encoded.
    routerOptions: { maxParamLength: 2000 },
    frameworkErrors: (error, _request, reply) => void sendProblem(reply, error, log),
  });
  app.server.maxConnections = CONNECTIONS_MAX;
  traceRequests(app, tracer);
  budgetBodies(app);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, async ({ is404 }: FastifyRequest, bytes: Buffer) =>
    is404 ? undefined : parseBody(bytes),
  );
  app.setErrorHandler((error, _request, reply) => sendProblem(reply, error, log));
  app.setNotFoundHandler(({ method, url }) => {
    throw new Refusal(
      404,
      'route_not_found',
      `There is no ${method} ${url.split('?')[0]}. /openapi.json lists the routes.`,
    );
  });
  return app;
}

export async function listen(app: FastifyInstance, service: ServiceCore): Promise<void> {
  const { COUNTERSIGN_HOST: host = '127.0.0.1', COUNTERSIGN_PORT: port = DEFAULT_PORT } = process.env;
  const address = await app.listen({ host, port: Number(port) }).catch((cause: unknown) => {
    throw new SetupError(
      `Cannot listen on ${host}:${port}: ${messageOf(cause)}. Check COUNTERSIGN_HOST and COUNTERSIGN_PORT.`,
    );
  });
  service.onStop(() => app.close());
  service.log.info({ address }, 'Listening');
}
