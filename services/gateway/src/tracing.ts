import type { FastifyInstance } from 'fastify';
import { isTraceparent, type Tracer } from '@countersign/telemetry';

const PROBES = new Set(['/healthz', '/readyz']);
/** Each of these makes one ticket or slot, which can so share the request's trace. Any other may make many. */
const ONE_TRACE = new Set(['/v1/tasks', '/v1/schedules/:id/trigger']);

/** A server span for each request. Handlers go on reading `traceparent` from the headers, where they then find it. */
export function traceRequests(app: FastifyInstance, tracer: Tracer): void {
  if (!tracer.exports) return;
  app.addHook('onRequest', (request, { raw }, done) => {
    const { method, headers, routeOptions } = request;
    const route = routeOptions.url;
    if (route !== undefined && PROBES.has(route)) return done();
    const parent = isTraceparent(headers.traceparent) ? headers.traceparent : undefined;
    const span = tracer.start(route ? `${method} ${route}` : method, {
      parent,
      kind: 'server',
      attributes: {
        'http.request.method': method,
        'http.route': route,
        'url.scheme': request.protocol,
        // Outside the API, an address may be its own credential.
        'url.path': route?.startsWith('/v1/') ? request.url.split('?')[0] : route,
      },
    });
    if (parent || ONE_TRACE.has(route ?? '')) headers.traceparent = span.traceparent;
    raw.once('close', () => {
      const failure = raw.statusCode >= 500 ? String(raw.statusCode) : undefined;
      span.end({ error: failure, attributes: { 'http.response.status_code': raw.statusCode, 'error.type': failure } });
    });
    done();
  });
}
