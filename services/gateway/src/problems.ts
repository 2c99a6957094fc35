import type { FastifyError, FastifyReply } from 'fastify';
import { Refusal } from '@countersign/contracts';
import type { Logger } from '@countersign/telemetry';
import { sendAndLinger } from './linger.ts';

export const BODY_BYTES_MAX = 16 * 1024 * 1024;

/** Answers any error as an RFC 9457 problem document. */
export function sendProblem(reply: FastifyReply, error: unknown, log: Logger): FastifyReply {
  const refusal = refusalFor(error, log);
  if (refusal.status === 401) reply.header('www-authenticate', 'Bearer');
  if (refusal.status === 429 || refusal.status === 503) reply.header('retry-after', '1');
  reply.code(refusal.status).type('application/problem+json; charset=utf-8');
  return sendAndLinger(reply, JSON.stringify(refusal.toProblem()));
}

function refusalFor(err: unknown, log: Logger): Refusal {
  if (err instanceof Refusal) return err;
  const { statusCode = 500, message } = err as FastifyError;
  if (statusCode === 413)
    return new Refusal(413, 'too_large', `The body is too large. Send at most ${BODY_BYTES_MAX / 2 ** 20} MiB.`);
  if (statusCode < 500) return new Refusal(statusCode, 'invalid_request', message);
  log.error({ err }, 'A request failed');
  return new Refusal(500, 'internal_error', 'The gateway failed; its log has the cause.');
}
