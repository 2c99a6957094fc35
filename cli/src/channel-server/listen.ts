import { hash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { SetupError } from '@countersign/database/errors';
import { localhostOriginValidation, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { Log } from './tools.ts';

/** Room for an image of 10 MB in base64. */
const REQUEST_BYTES_MAX = 16 * 1024 * 1024;

export interface HttpSettings {
  readonly host: string;
  readonly port: number;
  readonly token: string;
}

export async function listenOnHttp(
  tools: () => McpServer,
  { host, port, token }: HttpSettings,
  log: Log,
): Promise<Server> {
  const options = { maxRequestBodySize: REQUEST_BYTES_MAX, onerror: logError(log) };
  const handle = toNodeHandler(createMcpHandler(tools, options), options);
  const allowsOrigin = localhostOriginValidation();
  const server = createServer((request, response) => {
    if (!allowsOrigin(request, response)) return;
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (!timingSafeEqual(digest(given), digest(token))) {
      response.writeHead(401, { 'www-authenticate': 'Bearer' }).end('Send the server’s token as a bearer token.\n');
    } else if (request.url?.split('?')[0] === '/mcp') {
      handle(request, response).catch(options.onerror);
    } else {
      response.writeHead(404).end('The server is at /mcp.\n');
    }
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`Cannot listen on ${host}:${port} (${code}). Choose another --port or --host.`, { cause });
  }
  return server;
}

export function listenOnStdio(tools: () => McpServer, log: Log): void {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: REQUEST_BYTES_MAX });
  serveStdio(tools, { transport, onerror: logError(log) });
}

const logError = (log: Log) => (error: Error) => log({ outcome: 'error', message: error.message });
const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
