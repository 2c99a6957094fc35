import { COMMANDS_PER_ARRAY_MAX, type CommandError } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';
import { invalid } from '../rules/read-command.ts';

/** One broker message, whatever the broker. */
export interface Envelope {
  readonly source: string;
  readonly body: Uint8Array;
  readonly traceparent?: string;
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The commands in a message: one, or an array of them. */
export function unpack({ body }: Envelope): { values: unknown[] } | { error: CommandError } {
  let parsed: unknown;
  try {
    parsed = JSON.parse(utf8.decode(body));
  } catch (error) {
    return { error: invalid(`The message is not JSON in UTF-8: ${messageOf(error).toWellFormed()}`) };
  }
  const values: unknown[] = Array.isArray(parsed) ? parsed : [parsed];
  if (values.length >= 1 && values.length <= COMMANDS_PER_ARRAY_MAX) return { values };
  return {
    error: invalid(`The array holds ${values.length} commands. Send 1 to ${COMMANDS_PER_ARRAY_MAX} at a time.`),
  };
}
