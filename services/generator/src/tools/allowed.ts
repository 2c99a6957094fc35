import type { Tool } from '@modelcontextprotocol/client';
import { Refusal } from '@countersign/contracts';
import type { ServiceCore } from '@countersign/messaging';
import { connect, TOOL_TIMEOUT_MS, ToolFailure, type ToolAccess, type ToolConnection } from './connection.ts';
import { findToolServer, type ToolServerRow } from './tables.ts';

export interface AllowedTool {
  /** As the schedule names it: `server/tool`. */
  readonly path: string;
  readonly definition: Tool;
  call(input: Record<string, unknown>): ReturnType<ToolConnection['call']>;
}

/** Connects to the servers of these tools for as long as `use` runs. Refuses with `tool_not_allowed`. */
export async function withTools<Result>(
  service: ServiceCore,
  paths: readonly string[],
  signal: AbortSignal,
  use: (tools: readonly AllowedTool[]) => Promise<Result>,
): Promise<Result> {
  const connections = new Map<string, ToolConnection>();
  try {
    const tools: AllowedTool[] = [];
    for (const path of new Set(paths)) {
      const [server = '', name = ''] = path.split(/\/(.*)/);
      const row = await findToolServer(service, server);
      if (!row) throw notAllowed(`There is no tool server "${server}". Save it with PUT /v1/tool-servers/{id}.`);
      const connection = connections.get(server) ?? (await connect(await accessOf(service, row), signal, service.log));
      connections.set(server, connection);
      const definition = connection.tools.find((tool) => tool.name === name);
      if (!definition) throw notAllowed(`"${server}" has no tool "${name}". Save the server again to list its tools.`);
      // What a writer reads can steer it, and its work may be repeated, so it must be unable to act.
      if (!isReadOnly(definition, row.shown.read_only_tools)) {
        throw notAllowed(
          `"${server}" does not mark "${name}" as read-only. If it changes nothing, add it to the server's read_only_tools.`,
        );
      }
      tools.push({ path, definition, call: (input) => connection.call(name, input) });
    }
    return await use(tools);
  } finally {
    await Promise.all(Array.from(connections.values(), (connection) => connection.close()));
  }
}

/** Refuses unless a writer could call each of these now. */
export function checkTools(service: ServiceCore, paths: readonly string[]): Promise<void> {
  return withTools(service, paths, AbortSignal.timeout(TOOL_TIMEOUT_MS), async () => {}).catch((error: unknown) => {
    throw error instanceof ToolFailure ? new Refusal(400, 'tool_server_invalid', error.message) : error;
  });
}

export function isReadOnly(tool: Tool, vouchedFor: readonly string[]): boolean {
  return tool.annotations?.readOnlyHint === true || vouchedFor.includes(tool.name);
}

export async function accessOf(service: ServiceCore, { sealed }: ToolServerRow): Promise<ToolAccess> {
  return (await service.secrets()).open(sealed) as ToolAccess;
}

function notAllowed(detail: string): Refusal {
  return new Refusal(400, 'tool_not_allowed', detail);
}
