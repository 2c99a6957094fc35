import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { EVENT_STREAM_PATH, readFeed, Refusal, type FeedPage } from '@countersign/contracts';
import { call, waitOut, type ServiceCore } from '@countersign/messaging';
import type { Authenticate } from '../authenticate.ts';
import { withoutBlanks } from '../operations.ts';
import { Shares } from '../shares.ts';

const STREAMS_MAX = 2000;
const STREAMS_EACH = 1000;
/** Also how often a quiet stream shows that it is alive. */
const WAIT_S = 10;
const RECONNECT_MS = 1000;

/** The feed as server-sent events. Each stream reads at its own pace, so a slow client costs no memory and loses nothing. */
export function routeEventStream(app: FastifyInstance, service: ServiceCore, authenticate: Authenticate): void {
  const open = new Set<() => void>();
  const shares = new Shares(STREAMS_EACH, `${STREAMS_EACH} streams open`);
  service.stopping.addEventListener('abort', () => open.forEach((close) => close()));

  /** Asks anew who is reading, so that a revoked token ends its stream. */
  async function read(request: FastifyRequest, cursor: string | undefined, wait_s: number): Promise<FeedPage> {
    const query = { cursor: 'now', ...withoutBlanks(request.query), ...(cursor ? { cursor } : {}), limit: 200, wait_s };
    return call(service, readFeed, { query }, { caller: await authenticate(request) });
  }

  async function* frames(request: FastifyRequest, first: FeedPage, closed: AbortSignal): AsyncGenerator<string> {
    yield `retry: ${RECONNECT_MS}\n${framesOf(first)}`;
    const patience = { log: service.log, stopping: closed };
    try {
      for (let page = first; !closed.aborted; yield framesOf(page)) {
        const cursor = page.next_cursor;
        page = await waitOut(patience, () => read(request, cursor, WAIT_S));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      yield `event: problem\ndata: ${JSON.stringify(error.toProblem())}\n\n`;
    }
  }

  app.get(EVENT_STREAM_PATH, { exposeHeadRoute: false }, async (request, reply) => {
    const { id: actor } = await authenticate(request);
    const first = await read(request, request.headers['last-event-id']?.toString(), 0);
    if (open.size >= STREAMS_MAX || service.stopping.aborted)
      throw new Refusal(
        503,
        'overloaded',
        `A gateway keeps ${STREAMS_MAX} streams open at most. Try again, or add a replica.`,
      );
    const closed = new AbortController();
    const close = (): void => void reply.raw.destroy();
    if (!reply.raw.destroyed) {
      const refusal = shares.take(actor);
      if (refusal) throw refusal;
      open.add(close);
    }
    reply.raw.on('close', () => {
      closed.abort();
      if (open.delete(close)) shares.giveBack(actor);
    });
    return reply
      .headers({
        'content-type': 'text/event-stream; charset=utf-8',
        'cache-control': 'no-store',
        'x-accel-buffering': 'no',
      })
      .send(Readable.from(frames(request, first, closed.signal), { objectMode: false }));
  });
}

/** An id without data moves the client's place past events that the filter left out, and keeps the connection alive. */
function framesOf({ items, next_cursor }: FeedPage): string {
  const events = items.map((event) => `id: ${event.cursor}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  return items.at(-1)?.cursor === next_cursor ? events : `${events}id: ${next_cursor}\n\n`;
}
