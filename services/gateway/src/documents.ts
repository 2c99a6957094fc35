import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hasRole, putDocument, Refusal, requireScope, uploadDocument } from '@countersign/contracts';
import type { Extracted } from '@countersign/documents';
import { call, type ServiceCore } from '@countersign/messaging';
import { messageOf } from '@countersign/telemetry';
import { atOnce } from './at-once.ts';
import type { Authenticate } from './authenticate.ts';
import { readInput } from './read-input.ts';

/** A PDF or a Word file takes many times its size while it is read. */
const UPLOADS_AT_ONCE = 4;

/** Knowledge as files, for the console and other HTTP callers. The readers load at first use. */
export function routeDocuments(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  const inTurn = atOnce(UPLOADS_AT_ONCE, 'uploads');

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
      const data = readInput(uploadDocument.input, { params, query });
      const id = data.query.name;
      const bytes = (body as Buffer | undefined) ?? Buffer.alloc(0);
      const saved = await inTurn(caller.id, async () => {
        const { title, text, note } = await readUpload(id, bytes);
        const document = { params: { ...data.params, id }, body: { title, text } };
        return { ...(await call(service, putDocument, document, { caller })), note };
      });
      return reply.code(saved.created ? 201 : 200).send(saved);
    });
  });
}

async function readUpload(name: string, bytes: Buffer): Promise<Extracted & { title: string }> {
  const { readDocumentFrom, UnreadableFile } = await import('@countersign/documents');
  return readDocumentFrom(name, bytes.length, async () => bytes).catch((cause: unknown) => {
    const detail =
      cause instanceof UnreadableFile ? cause.message : `Cannot read it (${messageOf(cause)}). Save it again.`;
    throw new Refusal(400, 'unreadable_file', detail);
  });
}
