import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import type { Prepared } from '../adapter.ts';
import { parseJson } from '../common/answer.ts';
import { refusal, SERVERS_VARIABLE } from './causes.ts';

const Command = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  cwd: z.string().optional(),
});
export type Command = z.infer<typeof Command>;

const Servers = z.object({ mcpServers: z.record(z.string(), z.unknown()) });

/** A channel only names its command. What runs is for the host's admin to say, never for whoever may save a channel. */
export async function allowedCommand(name: string): Promise<Prepared<Command>> {
  const file = process.env[SERVERS_VARIABLE];
  if (!file) return notAllowed(`This host allows no commands: ${SERVERS_VARIABLE} is not set.`);
  let text: string;
  try {
    text = new TextDecoder().decode(await readFile(file));
  } catch (cause) {
    return notAllowed(`The file in ${SERVERS_VARIABLE} cannot be read (${(cause as NodeJS.ErrnoException).code}).`);
  }
  const servers = Servers.safeParse(parseJson(text)).data?.mcpServers;
  if (!servers)
    return notAllowed(
      `The file in ${SERVERS_VARIABLE} must be {"mcpServers": {…}} in UTF-8 JSON, with no comments or trailing commas.`,
    );
  if (!Object.hasOwn(servers, name)) {
    return notAllowed(
      `This host allows no command named "${name}". It allows: ${Object.keys(servers).join(', ') || 'none'}.`,
    );
  }
  const command = Command.safeParse(servers[name]);
  if (command.success) return { ok: true, payload: command.data };
  return notAllowed(`The host’s entry for "${name}" is wrong. ${z.prettifyError(command.error)}`);
}

function notAllowed(message: string): Prepared<never> {
  return refusal('command_not_allowed', message);
}
