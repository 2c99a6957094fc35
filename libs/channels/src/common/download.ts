import { Agent, request } from 'undici';
import { NotPublic, publicConnector } from '@countersign/outbound';
import { notPublic } from '../platform-http.ts';
import { isPublicOnly } from '../reach.ts';
import { judge, type Answer, type Envelope } from './answer.ts';
import { chatError } from './causes.ts';

const TIMEOUT_MS = 120_000;

/** Not the shared connections, whose cap on a reply is below the size of a file. */
const toPublic = new Agent({ connect: publicConnector() });

/** Fetches a file that someone sent in a chat. The body of an `ok` answer is its bytes. */
export async function download(
  envelope: Envelope,
  { url, headers }: { url: string | URL; headers?: Record<string, string> },
  bytesMax: number,
): Promise<Answer> {
  try {
    const dispatcher = isPublicOnly() ? toPublic : undefined;
    const response = await request(url, { headers, dispatcher, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > bytesMax) {
        const error = chatError('content_too_long', `The file is over ${bytesMax / 2 ** 20} MiB.`);
        return { kind: 'refused', error: { ...error, whatToDo: 'Keep it elsewhere, and give its address.' } };
      }
      chunks.push(chunk);
    }
    const [status, body] = [response.statusCode, Buffer.concat(chunks)];
    if (status === 200) return { kind: 'ok', body, reply: { status, body: '' }, headers: response.headers };
    return judge(envelope, { status, body: body.toString() }, response.headers);
  } catch (cause) {
    if (cause instanceof NotPublic) return { kind: 'refused', error: notPublic(new URL(url).host) };
    const { code, name } = cause as NodeJS.ErrnoException;
    const error = chatError('no_reply', `${new URL(url).host} did not send the file (${code ?? name}).`);
    return { kind: 'unknown', error: { ...error, whatToDo: 'Check that this host can reach it.' } };
  }
}
