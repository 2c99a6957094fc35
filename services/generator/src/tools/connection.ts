import type { Tool } from '@modelcontextprotocol/client';
import { echoesOf, hideSecrets, siteOf, storable } from '@countersign/contracts';
import { messageOf, type Logger } from '@countersign/telemetry';

export const TOOL_TIMEOUT_MS = 30_000;

export interface ToolAccess {
  readonly url: string;
  readonly token?: string;
  /** True unless an admin entered `url`. */
  readonly publicOnly: boolean;
}

export interface ToolConnection {
  readonly tools: readonly Tool[];
  /** `failed` is the tool's own report, such as bad arguments. A server that does not answer throws. */
  call(name: string, input: Record<string, unknown>): Promise<{ text: string; failed: boolean }>;
  close(): Promise<void>;
}

/** Its message holds no secret. */
export class ToolFailure extends Error {}

export async function connect(access: ToolAccess, signal: AbortSignal, log: Logger): Promise<ToolConnection> {
  const { Client, ProtocolError, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  const { fetchFor } = await import('@countersign/outbound');
  const headers = access.token ? { authorization: `Bearer ${access.token}` } : undefined;
  const transport = new StreamableHTTPClientTransport(new URL(access.url), {
    fetch: fetchFor(access.publicOnly),
    requestInit: { headers },
  });
  const client = new Client({ name: 'countersign', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const options = { signal, timeout: TOOL_TIMEOUT_MS };

  async function close(): Promise<void> {
    // Closing the client ends a goodbye that the server leaves unanswered.
    const timer = setTimeout(() => void client.close(), 2000);
    await transport
      .terminateSession()
      .catch((error: unknown) => log.debug({ cause: explain(access, error).message }, 'An MCP session was left open'));
    clearTimeout(timer);
    await client.close();
  }

  async function call(name: string, input: Record<string, unknown>): ReturnType<ToolConnection['call']> {
    try {
      const { content, structuredContent, isError } = await client.callTool({ name, arguments: input }, options);
      const texts = content.flatMap((part) => {
        if (part.type === 'resource_link') return [part.uri];
        if (part.type === 'resource') return 'text' in part.resource ? [part.resource.text] : [];
        return part.type === 'text' ? [part.text] : [];
      });
      const text = texts.join('\n') || (JSON.stringify(structuredContent) ?? '');
      return isError ? { text: withoutSecrets(access, text), failed: true } : { text, failed: false };
    } catch (error) {
      if (error instanceof ProtocolError) return { text: withoutSecrets(access, error.message), failed: true };
      throw explain(access, error);
    }
  }

  try {
    await client.connect(transport, options);
    return { tools: (await client.listTools(undefined, options)).tools, call, close };
  } catch (error) {
    await client.close();
    throw explain(access, error);
  }
}

function explain(access: ToolAccess, error: unknown): ToolFailure {
  const said = storable(withoutSecrets(access, messageOf(rootOf(error))), 300);
  return new ToolFailure(
    `${siteOf(access.url)} did not answer as an MCP server does (${said}). Check its url and token.`,
  );
}

/** `fetch` says only "fetch failed". */
function rootOf(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootOf(error.cause) : error;
}

function withoutSecrets({ url, token }: ToolAccess, text: string): string {
  return hideSecrets(text, [token, new URL(url).search, ...echoesOf(url)]);
}
