import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** This file is bundled into dist/chunks. */
const BUILT = join(import.meta.dirname, '../console');

const PAGE_HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

/** The console is one page, served at any address that a browser opens and no other route has. */
export function routePages(app: FastifyInstance): void {
  // An asset's name holds its hash.
  const forGood = { maxAge: '365d', immutable: true };
  app.register(fastifyStatic, { root: join(BUILT, 'assets'), prefix: '/assets/', preCompressed: true, ...forGood });

  app.get('/*', ({ url, headers }, reply) => {
    const isPage = /^\/(\?|$)/.test(url) || (headers.accept?.includes('text/html') && !url.startsWith('/v1/'));
    if (!isPage) return reply.callNotFound();
    return reply.headers(PAGE_HEADERS).sendFile('index.html', BUILT, { cacheControl: false });
  });
}
