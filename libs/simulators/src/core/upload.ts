import { str } from './json.ts';
import type { Call } from './types.ts';

export interface Upload {
  name: string;
  bytes: Buffer;
}

/** Undefined unless the body is multipart and `field` is a part with a file name. */
export async function readUpload(call: Call, field: string): Promise<Upload | undefined> {
  const body = new Response(new Uint8Array(call.bytes), {
    headers: { 'content-type': str(call.headers['content-type']) },
  });
  const part = await body.formData().then(
    (form) => form.get(field),
    () => null,
  );
  if (part === null || typeof part === 'string') return undefined;
  return { name: part.name, bytes: Buffer.from(await part.arrayBuffer()) };
}

const MAGIC = { png: '89504e47', jpeg: 'ffd8ff', gif: '47494638', bmp: '424d' };

export function imageFormat(bytes: Buffer): string | undefined {
  const head = bytes.toString('hex', 0, 4);
  return Object.entries(MAGIC).find(([, magic]) => head.startsWith(magic))?.[0];
}
