import { COMMANDS_PER_ARRAY_MAX, type CommandError } from '@countersign/contracts';
import { messageOf } from '@countersign/telemetry';
import { invalid } from '../rules/read-command.ts';

export type Broker = 'nats' | 'kafka';

/** One broker message, whatever the broker. */
export interface Envelope {
  /** Where it was sent, and so where it is answered. */
  readonly broker: Broker;
  readonly source: string;
  readonly body: Uint8Array;
  /** Why the broker's client could not get at the body. */
  readonly fault?: string;
  readonly traceparent?: string;
  /** Set on a receipt that comes back from parking. */
  readonly parkedId?: number;
}

const BODY_BYTES_MAX = 1024 * 1024;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The commands in a message: one, or an array of them. */
export function unpack({ body, fault }: Envelope): { values: unknown[] } | { error: CommandError } {
  if (fault) return { error: invalid(fault) };
  if (body.length > BODY_BYTES_MAX) return { error: invalid('The message is larger than 1 MiB. Split the array.') };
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
