import { z } from 'zod';
import { filledText, name, page, pageQuery } from './fields.ts';
import { SECRET_MASK } from './masking.ts';
import { createdOrReplaced, LIVE_CHECK_TIMEOUT_MS, operation } from './operation.ts';

export const toolServerSettings = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'must be the http or https address of an MCP server' })
    .max(2000)
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must hold no login; put the credential in token')
    .describe('A Streamable HTTP endpoint. Any token in it reads `[secret]` once saved; send that back to keep it.'),
  token: z
    .string()
    .trim()
    .regex(/^[ -~]{0,4000}$/, 'must be plain ASCII')
    .nullish()
    .describe('Sent as a bearer token. Reads `[secret]` once saved; send that back to keep it.'),
  read_only_tools: z
    .array(filledText(128))
    .max(200)
    .default([])
    .describe('Tools that change nothing, although the server does not mark them so.'),
});
export type ToolServerSettings = z.infer<typeof toolServerSettings>;

export const toolServer = z.object({
  id: z.string(),
  url: z.string(),
  token: z.literal(SECRET_MASK).nullable(),
  read_only_tools: z.array(z.string()),
  tools: z.array(z.object({ name: z.string(), read_only: z.boolean() })).describe('As of its last saving.'),
  updated_at: z.string(),
});
export type ToolServer = z.infer<typeof toolServer>;

const params = z.object({ id: name });

export const putToolServer = operation({
  service: 'generator',
  name: 'tool_servers.put',
  access: 'operator',
  input: z.object({ params, body: toolServerSettings }),
  output: toolServer.extend({ created: z.boolean() }),
  http: {
    method: 'PUT',
    path: '/v1/tool-servers/{id}',
    summary: 'Check an MCP server for writers live and save it',
    ...createdOrReplaced,
  },
  sealed: true,
  timeoutMs: LIVE_CHECK_TIMEOUT_MS,
});

export const getToolServer = operation({
  service: 'generator',
  name: 'tool_servers.get',
  access: 'operator',
  input: z.object({ params }),
  output: toolServer,
  http: { method: 'GET', path: '/v1/tool-servers/{id}', summary: 'A tool server, without its secrets' },
});

export const listToolServers = operation({
  service: 'generator',
  name: 'tool_servers.list',
  access: 'operator',
  input: z.object({ query: z.strictObject(pageQuery) }),
  output: page(toolServer),
  http: { method: 'GET', path: '/v1/tool-servers', summary: 'List tool servers' },
});

export const deleteToolServer = operation({
  service: 'generator',
  name: 'tool_servers.delete',
  access: 'operator',
  input: z.object({ params }),
  output: z.null(),
  http: { method: 'DELETE', path: '/v1/tool-servers/{id}', summary: 'Delete a tool server', statuses: [204] },
});
