import { SERVED_TOOLS, type ServedTool } from '@countersign/channels';
import { isTraceparent, traceIdOf } from '@countersign/telemetry';
import { McpServer } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import type { Steps } from './steps.ts';

const READ_ONLY = new Set<ServedTool>(['list_channels', 'validate', 'split', 'confirm']);

export type Log = (line: Readonly<Record<string, unknown>>) => void;

/** The steps as MCP tools. Each call is logged with its outcome, and without its content. */
export function toolServer(steps: Steps, log: Log): McpServer {
  const server = new McpServer({ name: 'countersign-channels', version: manifest.version });
  for (const tool of Object.keys(SERVED_TOOLS) as ServedTool[]) {
    const { description, input } = SERVED_TOOLS[tool];
    const step = steps[tool] as (input: unknown, traceparent?: string) => Promise<Outcome>;
    const annotations = {
      readOnlyHint: READ_ONLY.has(tool),
      destructiveHint: false,
      idempotentHint: tool !== 'publish',
    };
    server.registerTool(
      tool,
      { description, inputSchema: input as z.ZodObject, annotations },
      async (args, { mcpReq }) => {
        const given = mcpReq['_meta']?.traceparent;
        const traceparent = isTraceparent(given) ? given : undefined;
        const about = { tool, channel: args.channel, key: args.key, trace_id: traceparent && traceIdOf(traceparent) };
        try {
          const output = await step(args, traceparent);
          log({ ...about, outcome: output.kind ?? (output.error ? 'refused' : 'ok'), code: output.error?.code });
          const isError = output.error !== undefined && output.kind !== 'pending';
          return {
            isError,
            structuredContent: { ...output },
            content: [{ type: 'text', text: JSON.stringify(output) }],
          };
        } catch (cause) {
          log({ ...about, outcome: 'error', stack: (cause as Error).stack });
          const text =
            'The step broke; the server’s log says where. Was `message` passed on unchanged from the step before?';
          return { isError: true, content: [{ type: 'text', text }] };
        }
      },
    );
  }
  return server;
}

interface Outcome {
  readonly kind?: string;
  readonly error?: { readonly code: string };
}
