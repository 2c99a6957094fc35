import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { downloadEvidence, Refusal, requireScope, UPLOAD_BYTES_MAX } from '@countersign/contracts';
import { type ServiceCore } from '@countersign/messaging';
import type { Authenticate } from '../authenticate.ts';
import { readInput } from '../read-input.ts';
import { openFile, storeFile, tooLarge } from './store.ts';

/** Whatever a file holds, a browser saves it, and never shows or runs it on this origin. */
const INERT = {
  'content-type': 'application/octet-stream',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "sandbox; default-src 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'private, no-store',
};

export function routeEvidence(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  // A scope of its own, in which a body is left unread instead of being parsed as JSON.
  app.register(async (scope) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, _body, done) => done(null));
    scope.post('/v1/evidence', { config: { streamsBody: true } }, async (request, reply) => {
      const { raw, headers } = request;
      const caller = await authenticate(request);
      if (Number(headers['content-length']) > UPLOAD_BYTES_MAX) throw tooLarge();
      if (/^multipart\/form-data/i.test(headers['content-type'] ?? '')) {
        throw new Refusal(415, 'not_a_form', 'Send the file itself as the body, as with curl --data-binary @FILE.');
      }
      const stored = await storeFile(service, caller, raw.iterator({ destroyOnReturn: false }));
      reply.code(201);
      return stored;
    });
  });

  app.get('/v1/evidence/:sha256', async (request, reply) => {
    requireScope(await authenticate(request), 'read');
    const data = readInput(downloadEvidence.input, { params: request.params, query: request.query });
    const { sha256 } = data.params;
    const { bytes, parts } = await openFile(service, sha256);
    const name = encodeURIComponent(data.query.name || sha256).replace(
      /['()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16)}`,
    );
    return reply
      .headers({ ...INERT, 'content-length': bytes, 'content-disposition': `attachment; filename*=UTF-8''${name}` })
      .send(Readable.from(parts, { objectMode: false }));
  });
}
