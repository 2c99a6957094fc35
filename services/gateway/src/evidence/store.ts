import { createHash, randomUUID } from 'node:crypto';
import {
  finishFile,
  getFilePart,
  putFilePart,
  Refusal,
  requireScope,
  UPLOAD_BYTES_MAX,
  UPLOAD_PART_BYTES,
  type Caller,
  type StoredFile,
} from '@countersign/contracts';
import { call, type ServiceCore } from '@countersign/messaging';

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

export function tooLarge(): Refusal {
  const advice = 'Keep it elsewhere, and cite its address and SHA-256.';
  return new Refusal(413, 'too_large', `A file may have at most ${UPLOAD_BYTES_MAX / 2 ** 20} MiB. ${advice}`);
}
