import { Transform } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Refusal } from '@countersign/contracts';
import { Shares } from './shares.ts';

const MIB = 1024 * 1024;
/** Under what a service takes for one operation. */
const MIB_EACH = 48;

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route reads its body a part at a time, and never holds the whole. */
    streamsBody?: true;
  }
  interface FastifyRequest {
    /** What goes on with the body even if its sender hangs up. */
    work?: Promise<unknown>;
  }
}

/** Caps the bytes of all bodies in hand. Each actor has a share, and callers without a token have one together, so none crowds out the rest. */
export function budgetBodies(app: FastifyInstance): void {
  const [known, unknown] = [{ left: 128 * MIB }, { left: 32 * MIB }];
  const shares = new Shares(MIB_EACH * MIB, `${MIB_EACH} MiB of bodies in hand`);
  app.decorateRequest('work');

  app.addHook('preParsing', (request, reply, payload, done) => {
    const { headers, routeOptions } = request;
    const declared = Number(headers['content-length'] ?? 0);
    const isChunked = headers['transfer-encoding'] !== undefined;
    // A body past the route's limit is refused unread.
    if ((declared === 0 && !isChunked) || declared > routeOptions.bodyLimit || routeOptions.config.streamsBody)
      return done(null, payload);

    const take = holdUntilAnswered(request.caller ? known : unknown, shares, request, reply);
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
  shares: Shares,
  request: FastifyRequest,
  { raw: response }: FastifyReply,
): (bytes: number) => Refusal | null {
  const { socket } = request.raw;
  const actor = request.caller?.id ?? '';
  let held = 0;
  let ended = socket.destroyed;
  function giveBack(): void {
    budget.left += held;
    shares.giveBack(actor, held);
    held = 0;
  }
  function end(): void {
    socket.off('close', end);
    ended = true;
    if (request.work) request.work.then(giveBack, giveBack);
    else giveBack();
  }
  // A response that is queued behind another on its connection is not told when that closes.
  socket.once('close', end);
  response.once('close', end);
  return (bytes) => {
    if (ended || bytes > budget.left)
      return new Refusal(429, 'overloaded', 'The gateway has too much in hand. Wait a second and send it again.');
    const refusal = shares.take(actor, bytes);
    if (refusal) return refusal;
    budget.left -= bytes;
    held += bytes;
    return null;
  };
}
