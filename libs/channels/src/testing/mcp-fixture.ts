import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { startWebhookSimulator } from '@countersign/simulators';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Fixture } from './fixture.ts';

export const MCP_TOKEN = 'mcp-bearer-secret';
const WRONG = 'not-the-real-secret';

export interface Listening {
  readonly url: string;
  close(): Promise<void>;
}

export async function listenOnLoopback(
  listener: (...exchange: Parameters<RequestListener>) => unknown,
): Promise<Listening> {
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}

/** A Streamable HTTP server, behind `MCP_TOKEN`, with the tools that `register` adds. */
export function startMcpServer(register: (server: McpServer) => void): Promise<Listening> {
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'notes', version: '1' });
      register(server);
      return server;
    }),
  );
  return listenOnLoopback((request, response) => {
    if (request.headers.authorization === `Bearer ${MCP_TOKEN}`) void handle(request, response);
    else response.writeHead(401).end();
  });
}

export function says(value: unknown, isError = false): CallToolResult {
  return { isError, content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }] };
}

/** Somebody else's MCP server, in front of a platform, whose tool takes any HTTP 200 for a success. */
export const MCP_FIXTURE: Fixture = {
  name: 'MCP tools',
  kind: 'mcp',
  proof: 'read_back',
  findsLostPost: true,
  async start() {
    const platform = await startWebhookSimulator();
    const ref = z.object({ ref: z.string() });
    const server = await startMcpServer((tools) => {
      tools.registerTool('add_note', { inputSchema: ref.extend({ body: z.string() }) }, async (note) => {
        const body = JSON.stringify({ type: 'post', key: note.ref, title: 'Note', text: note.body });
        const response = await fetch(platform.url, { method: 'POST', body });
        return says(await response.text(), !response.ok);
      });
      tools.registerTool('get_note', { inputSchema: ref }, (note) => {
        const post = platform.posts.find(({ key }) => key === note.ref);
        return post ? says({ note: { body: post.text } }) : says('No such note.', true);
      });
    });
    const config = {
      url: server.url,
      token: MCP_TOKEN,
      publish: { tool: 'add_note', arguments: { ref: '{key}', body: '{text}' } },
      confirm: { tool: 'get_note', arguments: { ref: '{key}' }, text: 'note.body' },
    };
    return {
      simulator: { ...platform, close: () => server.close().then(() => platform.close()) },
      config,
      wrongConfig: { ...config, token: WRONG },
      secrets: [MCP_TOKEN, WRONG],
    };
  },
};
