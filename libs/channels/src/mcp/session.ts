import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { hideSecrets } from '@countersign/contracts';
import { NOT_PUBLIC } from '@countersign/outbound';
import type { ChannelContext, ChannelError, Prepared } from '../adapter.ts';
import { parseJson } from '../common/answer.ts';
import { keepReply, notPublic } from '../platform-http.ts';
import { mcpError } from './causes.ts';
import type { McpConfig } from './config.ts';
import { linkTo, type Link } from './transport.ts';

const HANDSHAKE_TIMEOUT_MS = 15_000;
/** Some older stdio servers never answer the probe for the newer protocol. */
const STDIO_PROBE_TIMEOUT_MS = 3_000;
const GOODBYE_TIMEOUT_MS = 2_000;
const CALL_TIMEOUT_S = 60;
const QUOTED_CHARS_MAX = 300;

/** `refused` only where the tool provably did not run. */
export interface CallFailure {
  readonly kind: 'refused' | 'unknown';
  readonly error: ChannelError;
}

export interface ToolResult {
  readonly kind: 'result';
  readonly isError: boolean;
  /** The structured result, or else the text as JSON, or else the text. May hold secrets. */
  readonly value: unknown;
  /** The value as text that is fit to be stored: without secrets, and cut short. */
  readonly quote: string;
}

/** One connection. It serves one step of one post, so a send never meets a connection that has gone stale. */
export class Session {
  readonly #link: Link;
  readonly #client: Client;
  readonly #context: ChannelContext<McpConfig>;

  private constructor(link: Link, context: ChannelContext<McpConfig>) {
    this.#link = link;
    this.#context = context;
    this.#client = new Client(
      { name: 'countersign', version: '1' },
      {
        versionNegotiation: { mode: 'auto', probe: link.stderr && { timeoutMs: STDIO_PROBE_TIMEOUT_MS } },
        // Answering a server's request for input would call the tool a second time.
        inputRequired: { autoFulfill: false },
      },
    );
  }

  /** When this is not `ok`, no tool was called. */
  static async run<Result>(
    context: ChannelContext<McpConfig>,
    work: (session: Session) => Promise<Result>,
  ): Promise<Prepared<Result>> {
    const link = await linkTo(context.config);
    if (!link.ok) return link;
    const session = new Session(link.payload, context);
    try {
      const error = await session.#connect();
      return error ? { ok: false, error } : { ok: true, payload: await work(session) };
    } finally {
      await session.#close();
    }
  }

  async tools(): Promise<Prepared<Tool[]>> {
    try {
      const { tools } = await this.#client.listTools(undefined, { timeout: HANDSHAKE_TIMEOUT_MS });
      return { ok: true, payload: tools };
    } catch (cause) {
      return { ok: false, error: this.#explain(cause).error };
    }
  }

  async call(name: string, args: Record<string, unknown>, timeoutS?: number): Promise<ToolResult | CallFailure> {
    const { traceparent, config } = this.#context;
    const timeout = (timeoutS ?? config.timeout_s ?? CALL_TIMEOUT_S) * 1000;
    try {
      const params = { name, arguments: args, ...(traceparent && { _meta: { traceparent } }) };
      const { content, structuredContent, isError = false } = await this.#client.callTool(params, { timeout });
      const text = content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
      const parsed = parseJson(text);
      // Text that reads as a number stays text: a long id would lose digits.
      const value = structuredContent ?? (parsed && typeof parsed === 'object' ? parsed : text);
      return { kind: 'result', isError, value, quote: this.#quote(text || JSON.stringify(value)) };
    } catch (cause) {
      return this.#explain(cause);
    }
  }

  /** The text less this connection's secrets, which a server may echo. */
  hide(text: string): string {
    return hideSecrets(text, this.#link.secrets);
  }

  #quote(text: string): string {
    const { secrets, echoes = [] } = this.#link;
    const hidden = hideSecrets(text, [...secrets, ...echoes]);
    return keepReply({ status: 200, body: hidden.trim().slice(0, QUOTED_CHARS_MAX) }).body;
  }

  async #connect(): Promise<ChannelError | undefined> {
    const { transport, name, stderr } = this.#link;
    try {
      await this.#client.connect(transport, { timeout: HANDSHAKE_TIMEOUT_MS });
      return undefined;
    } catch (cause) {
      const { error } = this.#explain(cause);
      if (stderr && !isTimeout(cause)) {
        const lastWords = this.#quote(this.hide(stderr()).slice(-QUOTED_CHARS_MAX));
        return mcpError(
          'command_failed',
          `The MCP server ${name} did not start (${codeOf(cause)}). ${lastWords}`.trim(),
        );
      }
      if (error.code !== 'no_reply' && error.code !== 'platform_error') return error;
      return mcpError('platform_unreachable', error.message);
    }
  }

  async #close(): Promise<void> {
    const { transport } = this.#link;
    if (transport instanceof StreamableHTTPClientTransport && transport.sessionId) {
      // A courtesy that changes no outcome: servers expire the sessions that nobody ends.
      const giveUp = setTimeout(() => void transport.close(), GOODBYE_TIMEOUT_MS);
      await Promise.allSettled([transport.terminateSession()]);
      clearTimeout(giveUp);
    }
    await this.#client.close();
  }

  #explain(cause: unknown): CallFailure {
    const server = `The MCP server ${this.#link.name}`;
    if (cause instanceof SdkHttpError) {
      const { status } = cause;
      const message = `${server} answered HTTP ${status}.`;
      if (status >= 500 || status === 408) return { kind: 'unknown', error: mcpError('platform_error', message) };
      const code =
        status === 429 ? 'rate_limited' : [401, 403].includes(status) ? 'credentials_invalid' : 'unexpected_reply';
      // A redirect may follow a request that was carried out.
      return { kind: status >= 400 ? 'refused' : 'unknown', error: mcpError(code, message) };
    }
    if (cause instanceof ProtocolError) {
      // Not even "invalid params" shows that nothing happened: servers also say it of a tool's own output.
      const kind = cause.code === Number(ProtocolErrorCode.MethodNotFound) ? 'refused' : 'unknown';
      return {
        kind,
        error: mcpError('tool_failed', `${server} answered ${cause.code}: ${this.#quote(cause.message)}`),
      };
    }
    const code = codeOf(cause);
    if (code === NOT_PUBLIC) return { kind: 'refused', error: notPublic(this.#link.name) };
    if (/^(CLIENT_HTTP_UNEXPECTED_CONTENT|INVALID_RESULT|UNSUPPORTED_RESULT_TYPE|SyntaxError|ZodError)$/.test(code)) {
      return { kind: 'unknown', error: mcpError('unexpected_reply', `${server} gave no MCP result (${code}).`) };
    }
    return { kind: 'unknown', error: mcpError('no_reply', `${server} did not answer (${code}).`) };
  }
}

function isTimeout(cause: unknown): boolean {
  return cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout;
}

/** The innermost code. Messages are left out, since they may quote the address. */
function codeOf(error: unknown): string {
  const { cause, code, name } = error as NodeJS.ErrnoException;
  return cause instanceof Error ? codeOf(cause) : typeof code === 'string' ? code : name;
}
