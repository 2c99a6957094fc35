import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { Clock } from './clock.ts';
import { type Ending, Faults } from './faults.ts';
import { parseFields } from './json.ts';
import type { Call, Post, Reply, Simulator, SimulatorOptions } from './types.ts';

/** What every platform's handlers work on. */
export interface World<Switches> {
  clock: Clock;
  posts: Post[];
  switches: Switches;
}

export type Handler = (call: Call) => Reply | Promise<Reply>;

export interface Platform<Endpoint extends string> {
  endpoints: Record<Endpoint, Handler>;
  /** The endpoints that make a post, which faults can name together as `send`. */
  sends: NoInfer<Endpoint>[];
  /** Names the endpoint that a call is for. Any other name gets a 404. */
  route(call: Call): string | undefined;
}

/** Thrown by a handler to end the call with the platform's own error. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(reply: Reply) {
    super('The simulated platform refused the call.');
    this.reply = reply;
  }
}

export function createWorld<Switches extends object>(
  defaults: Switches,
  options: SimulatorOptions & Partial<NoInfer<Switches>>,
): World<Switches> {
  const given = Object.entries(options).filter(([name, value]) => name in defaults && value !== undefined);
  const switches = Object.assign(structuredClone(defaults), Object.fromEntries(given));
  return { clock: options.clock ?? new Clock(), posts: [], switches };
}

function readCall(request: IncomingMessage, bytes: Buffer, at: number): Call {
  const target = request.url ?? '/';
  const mark = target.indexOf('?');
  const text = bytes.toString();
  return {
    at,
    endpoint: 'unknown',
    method: request.method ?? 'GET',
    path: mark < 0 ? target : target.slice(0, mark),
    query: mark < 0 ? {} : Object.fromEntries(new URLSearchParams(target.slice(mark))),
    headers: request.headers,
    bytes,
    text,
    json: parseFields(text),
  };
}

function end(response: ServerResponse, ending: Ending): void {
  if (ending === 'hang') return;
  if (ending === 'cut') return void response.destroy();
  const { status = 200, headers, body = '' } = ending;
  const isText = typeof body === 'string';
  response.statusCode = status;
  response.setHeader('content-type', `${isText ? 'text/html' : 'application/json'}; charset=utf-8`);
  for (const [name, value] of Object.entries(headers ?? {})) response.setHeader(name, value);
  response.end(isText || Buffer.isBuffer(body) ? body : JSON.stringify(body));
}

/** Serves a platform on loopback. Bare `node:http`, because faults need the socket and signatures the bytes. */
export async function serve<Endpoint extends string, Switches>(
  world: World<Switches>,
  options: SimulatorOptions,
  platform: Platform<Endpoint>,
): Promise<Simulator<Endpoint, Switches>> {
  const handlers = new Map<string, Handler>(Object.entries(platform.endpoints));
  const faults = new Faults<Endpoint>([...handlers.keys()], platform.sends);
  const requests: Call[] = [];

  async function respond(call: Call): Promise<Ending> {
    call.endpoint = platform.route(call) ?? 'unknown';
    if (options.recordRequests !== false) requests.push(call);
    const handler = handlers.get(call.endpoint);
    if (!handler) return (call.reply = { status: 404, body: '404 page not found' });
    const ending = await faults.apply(call, async () => {
      try {
        return (call.reply = await handler(call));
      } catch (error) {
        if (error instanceof Refusal) return (call.reply = error.reply);
        throw error;
      }
    });
    if (typeof ending !== 'string') call.reply ??= ending;
    return ending;
  }

  // Idle connections stay open, so that a slow test never meets a reset that it did not ask for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      respond(readCall(request, Buffer.concat(chunks), world.clock.now())).then(
        (ending) => end(response, ending),
        (error: unknown) => end(response, { status: 500, body: `The simulator broke: ${String(error)}` }),
      );
    });
  });
  const { port = 0, host = '127.0.0.1' } = options;
  await once(server.listen({ port, host, backlog: 4096 }), 'listening');
  const address = server.address();
  if (address === null || typeof address === 'string') throw new Error('The simulator has no TCP port.');
  const baseUrl = `http://${host}:${address.port}`;

  async function close(): Promise<void> {
    if (!server.listening) return;
    if (!options.clock) world.clock.cancelTimers();
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  }

  return { url: baseUrl, baseUrl, ...world, requests, faults, close };
}
