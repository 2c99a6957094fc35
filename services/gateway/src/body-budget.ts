import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '@countersign/contracts';

const MIB = 1024 * 1024;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route reads its body a part at a time, and never holds the whole. */
    streamsBody?: true;
  }
}

/** Caps the bytes of all bodies in hand. Callers without a token have a share of their own, so they cannot crowd out the rest. */
export function budgetBodies(app: FastifyInstance): void {
  const [known, unknown] = [{ left: 128 * MIB }, { left: 32 * MIB }];

  app.addHook('preParsing', (request, reply, payload, done) => {
    const { headers, routeOptions } = request;
    const declared = Number(headers['content-length'] ?? 0);
    const isChunked = headers['transfer-encoding'] !== undefined;
    // A body past the route's limit is refused unread.
    if ((declared === 0 && !isChunked) || declared > routeOptions.bodyLimit || routeOptions.config.streamsBody)
      return done(null, payload);

    const take = holdUntilAnswered(request.caller ? known : unknown, request, reply);
    if (!isChunked) return done(take(declared), payload);
    const counted = new Transform({ transform: (chunk: Buffer, _encoding, next) => next(take(chunk.length), chunk) });
    payload.on('error', (error) => counted.destroy(error));
    // Fastify stops listening once it has refused the body; the refusal has then been sent.
    counted.on('error', () => payload.resume());
    done(null, payload.pipe(counted));
  });
}

/** Gives a function that takes bytes from the budget, or else gives the refusal. */
function holdUntilAnswered(
  budget: { left: number },
  { raw: { socket } }: FastifyRequest,
  { raw: response }: FastifyReply,
): (bytes: number) => Refusal | null {
  let held = 0;
  let ended = socket.destroyed;
  function giveBack(): void {
    socket.off('close', giveBack);
    budget.left += held;
    [held, ended] = [0, true];
  }
  // A response that is queued behind another on its connection is not told when that closes.
  socket.once('close', giveBack);
  response.once('close', giveBack);
  return (bytes) => {
    if (ended || bytes > budget.left)
      return new Refusal(429, 'overloaded', 'The gateway has too much in hand. Wait a second and send it again.');
    budget.left -= bytes;
    held += bytes;
    return null;
  };
}
