import type { ChannelContext, Prepared } from '../adapter.ts';
import { refusal } from './causes.ts';
import type { McpConfig } from './config.ts';
import type { CallFailure, Session } from './session.ts';

export type McpContext = ChannelContext<McpConfig>;

/** With the handshake, a check has to end within the time that saving a channel may take. */
export const CHECK_TIMEOUT_S = 25;

/** Does `work` on a fresh connection, or gives `otherwise` the reason that there is none. */
export async function withSession<Result>(
  context: McpContext,
  work: (session: Session) => Promise<Result>,
  otherwise: (failure: CallFailure) => Result,
): Promise<Result> {
  // The SDK is large, and most hosts have no such channel.
  const sessions = await import('./session.ts');
  const ran = await sessions.Session.run(context, work);
  return ran.ok ? ran.payload : otherwise({ kind: 'refused', error: ran.error });
}

export const notOk = ({ error }: CallFailure): Prepared<never> & { ok: false } => ({ ok: false, error });

/** Refuses unless the server has each tool, and each is given the arguments that it requires. */
export async function requireTools(
  session: Session,
  calls: readonly { readonly tool: string; readonly arguments?: object }[],
): Promise<Prepared<null>> {
  const offered = await session.tools();
  if (!offered.ok) return offered;
  for (const { tool, arguments: given = {} } of calls) {
    const found = offered.payload.find(({ name }) => name === tool);
    if (!found) {
      const names = offered.payload.slice(0, 50).map(({ name }) => name);
      return refusal('tool_missing', `The server has no tool "${tool}". It offers: ${names.join(', ') || 'none'}.`);
    }
    const missing = found.inputSchema.required?.filter((name) => !Object.hasOwn(given, name)) ?? [];
    if (missing.length > 0) return refusal('tool_missing', `The tool "${tool}" also requires: ${missing.join(', ')}.`);
  }
  return { ok: true, payload: null };
}
