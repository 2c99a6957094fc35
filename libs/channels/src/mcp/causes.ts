import type { ChannelError, ErrorClass } from '../adapter.ts';

export const SERVERS_VARIABLE = 'COUNTERSIGN_MCP_SERVERS';

/** Why an MCP server did not take, or does not show, a post. The names are the errors' stable codes. */
const CAUSES = {
  platform_unreachable: ['retry', 'Check that the MCP server runs, and that this host can reach it.'],
  platform_error: ['retry', 'Read the MCP server’s log, and look on the platform: the call may have taken effect.'],
  no_reply: ['retry', 'Look on the platform, then answer "it arrived" or "send again".'],
  rate_limited: ['retry', 'Nothing: it is tried again. If it recurs, lower `per_minute`.'],
  credentials_invalid: ['config', 'Set `token` to one that the MCP server accepts.'],
  unexpected_reply: [
    'config',
    'Check that the address or command is the MCP server’s, and compare the channel’s mapping with its tools.',
  ],
  command_not_allowed: ['config', `Have the host’s admin list the server in the file that ${SERVERS_VARIABLE} names.`],
  command_failed: ['config', 'Run the server’s command by hand on this host, and mend what it reports.'],
  tool_missing: ['config', 'Name a tool that the server offers, with the arguments that it requires.'],
  tool_failed: ['config', 'Mend what the tool reports. If it is the tool that posts, look on the platform first.'],
  proof_mismatch: ['config', 'Set `proof` to what the served channel gives.'],
  content_rejected: ['content', 'Give the post a text.'],
  content_too_long: ['content', 'Shorten the post.'],
  content_mismatch: ['content', 'Compare the post on the platform with the run’s text, and check `confirm.text`.'],
  publish_failed: ['content', 'Look on the platform to see why, then send it again.'],
  post_not_found: ['retry', 'Look on the platform, then answer "it arrived" or "send again".'],
} as const satisfies Record<string, readonly [ErrorClass, string]>;

export type McpCause = keyof typeof CAUSES;

export function mcpError(code: McpCause, message: string): ChannelError {
  const [errorClass, whatToDo] = CAUSES[code];
  return { class: errorClass, code, message, whatToDo, ...(code === 'rate_limited' && { retryAfterMs: 60_000 }) };
}

export function refusal(code: McpCause, message: string): { readonly ok: false; readonly error: ChannelError } {
  return { ok: false, error: mcpError(code, message) };
}
