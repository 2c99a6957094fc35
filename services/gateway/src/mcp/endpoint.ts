import { createMcpHandler } from '@modelcontextprotocol/server';
import type { FastifyInstance, FastifyRequest, InjectOptions } from 'fastify';
import { Client, type Fetch } from '@countersign/client';
import { ticketServer } from '@countersign/mcp';
import type { Logger } from '@countersign/telemetry';

/** These requests never leave the process, so the address is only a name. */
const OWN_URL = 'http://localhost';

export interface McpEndpoint {
  answer(request: FastifyRequest): Promise<Response>;
  close(): Promise<void>;
}

/** It keeps no session, so any replica can answer any request. */
export function mcpEndpoint(app: FastifyInstance, log: Logger): McpEndpoint {
  const handler = createMcpHandler(
    ({ authInfo }) =>
      ticketServer(authInfo?.extra?.client as Client, (err) => log.error({ err }, 'An MCP tool failed')),
    { onerror: ({ message }) => log.warn({ cause: message }, 'An MCP request was not served') },
  );
  return {
    answer(request) {
      const { method, headers, body } = request;
      const token = headers.authorization?.replace(/^Bearer +/i, '') ?? '';
      const client = new Client({
        url: OWN_URL,
        token,
        retryMs: 3000,
        fetch: (url, init) => inject(app, request, url, init),
      });
      const authInfo = { token, clientId: '', scopes: [], extra: { client } };
      const asWeb = new Request(`${OWN_URL}/mcp`, { method, headers: headers as Record<string, string> });
      return handler.fetch(asWeb, { authInfo, parsedBody: body });
    },
    close: () => handler.close(),
  };
}

/** A tool's calls go through the gateway's own routes, and so meet every check that an outside call does. */
async function inject(
  app: FastifyInstance,
  outer: FastifyRequest,
  url: URL,
  init: Parameters<Fetch>[1],
): Promise<Response> {
  const { traceparent } = outer.headers;
  const {
    statusCode: status,
    headers,
    rawPayload,
  } = await app.inject({
    method: init.method as InjectOptions['method'],
    url: url.pathname + url.search,
    headers: { ...(traceparent && { traceparent }), ...init.headers },
    payload: init.body instanceof Uint8Array ? Buffer.from(init.body) : init.body,
    remoteAddress: outer.ip,
  });
  return new Response(status === 204 ? null : rawPayload, { status, headers: headers as Record<string, string> });
}
