import { StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { echoesOf, secretsIn, siteOf } from '@countersign/contracts';
import { fetchFor } from '@countersign/outbound';
import type { Prepared } from '../adapter.ts';
import { isPublicOnly } from '../reach.ts';
import { allowedCommand } from './allowed-commands.ts';
import type { McpConfig } from './config.ts';

const REPLY_BYTES_MAX = 8 * 1024 * 1024;
const STDERR_CHARS_KEPT = 4_000;
/** Something short, a word or a site's root. Hiding those would garble messages and the addresses of posts. */
const PLAIN = /^(.{0,7}|[a-z]{8,15}|https?:\/\/[^/?#@]+\/?)$/;

/** The way to one server. */
export interface Link {
  readonly transport: Transport;
  /** Safe to show: the site, or the command's name. */
  readonly name: string;
  readonly secrets: readonly string[];
  /** The rest of the address. A post's link may share it, but no quote may. */
  readonly echoes?: readonly string[];
  /** The end of what a command wrote to its standard error. */
  readonly stderr?: () => string;
}

export async function linkTo({ url, token, token_header, command: name = '' }: McpConfig): Promise<Prepared<Link>> {
  if (url) {
    const address = new URL(url);
    const headers = token ? { [token_header ?? 'authorization']: token_header ? token : `Bearer ${token}` } : undefined;
    const transport = new StreamableHTTPClientTransport(address, {
      fetch: fetchFor(isPublicOnly()),
      requestInit: { headers },
      redirectPolicy: 'same-origin',
    });
    // Hosted servers put their key in the path or the query.
    const secrets = [...(token ? [token] : []), ...possibleSecrets(secretsIn(url))];
    return { ok: true, payload: { transport, name: siteOf(address), secrets, echoes: echoesOf(address) } };
  }
  const allowed = await allowedCommand(name);
  if (!allowed.ok) return allowed;
  const { args, env } = allowed.payload;
  // Of this process's environment, the child gets only such basics as PATH and HOME.
  const transport = new StdioClientTransport({ ...allowed.payload, stderr: 'pipe', maxBufferSize: REPLY_BYTES_MAX });
  let stderr = '';
  transport.stderr?.on(
    'data',
    (chunk: Buffer) => void (stderr = (stderr + chunk.toString()).slice(-STDERR_CHARS_KEPT)),
  );
  const secrets = possibleSecrets([...Object.values(env), ...args.map((arg) => arg.replace(/^-[\w-]+=?/, ''))]);
  return { ok: true, payload: { transport, name: `"${name}"`, secrets, stderr: () => stderr } };
}

function possibleSecrets(values: readonly string[]): string[] {
  return values.filter((value) => !PLAIN.test(value));
}
