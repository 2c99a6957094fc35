import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';

const LINGER_MS = 30_000;

/**
 * Sends an answer at once, but ends it only when the request has all arrived. To close a connection
 * on a sender that is still writing resets it, and the sender sees a broken pipe instead of the answer.
 */
export function sendAndLinger(reply: FastifyReply, text: string): FastifyReply {
  const { raw: request } = reply.request;
  if (request.complete) return reply.send(text);
  async function* lingering(): AsyncGenerator<string> {
    yield text;
    await discardRest(request);
  }
  return reply.header('content-length', Buffer.byteLength(text)).send(Readable.from(lingering()));
}

async function discardRest(request: IncomingMessage): Promise<void> {
  request.unpipe().resume();
  // A sender that leaves, or never finishes, has had its answer too.
  await Promise.allSettled([finished(request, { signal: AbortSignal.timeout(LINGER_MS) })]);
}
