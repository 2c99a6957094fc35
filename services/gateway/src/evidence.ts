import { createHash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { downloadEvidence, explainIssues, finishFile, getFilePart, putFilePart, Refusal } from '@countersign/contracts';
import {
  requireScope,
  UPLOAD_BYTES_MAX,
  UPLOAD_PART_BYTES,
  type Caller,
  type StoredFile,
} from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';
import type { Authenticate } from './authenticate.ts';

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
      try {
        const caller = await authenticate(request);
        if (Number(headers['content-length']) > UPLOAD_BYTES_MAX) throw tooLarge();
        if (/^multipart\/form-data/i.test(headers['content-type'] ?? '')) {
          throw new Refusal(415, 'not_a_form', 'Send the file itself as the body, as with curl --data-binary @FILE.');
        }
        const stored = await storeFile(service, caller, raw.iterator({ destroyOnReturn: false }));
        reply.code(201);
        return stored;
      } finally {
        // A sender that is still writing gets to read a refusal only if the rest is drained.
        raw.resume();
      }
    });
  });

  app.get('/v1/evidence/:sha256', async (request, reply) => {
    requireScope(await authenticate(request), 'read');
    const { data, error } = downloadEvidence.input.safeParse({ params: request.params, query: request.query });
    if (error) throw new Refusal(400, 'invalid_request', explainIssues(error));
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

/** Stores a file under its SHA-256, holding one part of it at a time. */
export async function storeFile(
  service: ServiceCore,
  caller: Caller,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<StoredFile> {
  requireScope(caller, 'work');
  const upload_id = randomUUID();
  const digest = createHash('sha256');
  let [bytes, part] = [0, 0];
  for await (const data of inParts(chunks)) {
    if ((bytes += data.length) > UPLOAD_BYTES_MAX) throw tooLarge();
    digest.update(data);
    await call(service, putFilePart, { upload_id, part: part++, base64: data.toString('base64') });
  }
  if (bytes === 0) throw new Refusal(400, 'empty_file', 'The file is empty, so it shows nothing. Send it as the body.');
  const stored = { sha256: digest.digest('hex'), bytes };
  await call(service, finishFile, { ...stored, upload_id, uploaded_by: caller.id });
  return stored;
}

/** Its last part comes only once the whole has matched its hash, so a damaged file never arrives complete. */
export async function openFile(
  service: ServiceCore,
  sha256: string,
): Promise<{ bytes: number; parts: AsyncIterable<Buffer> }> {
  const first = await call(service, getFilePart, { sha256, part: 0 });
  const { bytes } = first;
  const count = Math.ceil(bytes / UPLOAD_PART_BYTES);

  async function* parts(): AsyncGenerator<Buffer> {
    const digest = createHash('sha256');
    for (let part = 0; part < count; part++) {
      const { base64 } = part === 0 ? first : await call(service, getFilePart, { sha256, part });
      const data = Buffer.from(base64, 'base64');
      digest.update(data);
      if (part === count - 1 && digest.digest('hex') !== sha256) {
        service.log.error({ sha256 }, 'A stored file does not match its hash. Run `countersign verify`.');
        throw new Refusal(500, 'file_damaged', `${sha256} does not match its hash. Run \`countersign verify\`.`);
      }
      yield data;
    }
  }
  return { bytes, parts: parts() };
}

async function* inParts(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    if ((size += chunk.length) < UPLOAD_PART_BYTES) continue;
    let rest = Buffer.concat(held);
    for (; rest.length >= UPLOAD_PART_BYTES; rest = rest.subarray(UPLOAD_PART_BYTES)) {
      yield rest.subarray(0, UPLOAD_PART_BYTES);
    }
    [held, size] = [[rest], rest.length];
  }
  if (size > 0) yield Buffer.concat(held);
}

function tooLarge(): Refusal {
  const advice = 'Keep it elsewhere, and cite its address and SHA-256.';
  return new Refusal(413, 'too_large', `A file may have at most ${UPLOAD_BYTES_MAX / 2 ** 20} MiB. ${advice}`);
}
