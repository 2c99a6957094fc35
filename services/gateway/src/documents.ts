import type { FastifyInstance, FastifyRequest } from 'fastify';
import { explainIssues, hasRole, putDocument, Refusal, requireScope, uploadDocument } from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import type { Authenticate } from './authenticate.ts';

/** Knowledge as files, for the console and other HTTP callers. The readers load at first use. */
export function routeDocuments(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  // The generator checks these rights too, but only after the work of reading the file.
  async function onRequest(request: FastifyRequest): Promise<void> {
    request.caller = await authenticate(request);
    if (!hasRole(request.caller, 'operator'))
      throw new Refusal(403, 'role_required', 'This needs the operator role. Ask an admin.');
    requireScope(request.caller, 'manage');
  }

  app.register(async (raw) => {
    raw.removeAllContentTypeParsers();
    raw.addContentTypeParser('*', { parseAs: 'buffer' }, async (_request: unknown, bytes: Buffer) => bytes);
    raw.post('/v1/knowledge/:collection/files', { onRequest }, async ({ caller, params, query, body }, reply) => {
      const { data, error } = uploadDocument.input.safeParse({ params, query });
      if (error) throw new Refusal(400, 'invalid_request', explainIssues(error));
      const id = data.query.name;
      const bytes = (body as Buffer | undefined) ?? Buffer.alloc(0);
      const { readDocumentFrom, UnreadableFile } = await import('@countersign/documents');
      const { title, text, note } = await readDocumentFrom(id, bytes.length, async () => bytes).catch(
        (cause: unknown) => {
          const detail =
            cause instanceof UnreadableFile ? cause.message : `Cannot read it (${messageOf(cause)}). Save it again.`;
          throw new Refusal(400, 'unreadable_file', detail);
        },
      );
      const saved = await call(
        service,
        putDocument,
        { params: { ...data.params, id }, body: { title, text } },
        { caller },
      );
      return reply.code(saved.created ? 201 : 200).send({ ...saved, note });
    });
  });
}
