import {
  COMMANDS_PER_ARRAY_MAX,
  sendCommands,
  type Answer,
  type Command,
  type CommandRefusalCode,
} from '@countersign/contracts';
import { batched } from './batch.ts';
import { call } from './rpc-client.ts';
import type { ServiceCore } from './service.ts';

export type TellLedger = (command: Command) => Promise<Answer>;

/**
 * How the publisher's services move a run: by request, from a job or consumer that repeats it until it is answered.
 * Commands that arrive together travel as one array. A refusal that only means "the run has moved on" is returned;
 * so is one that the caller has `expected`. Any other is a bug, and throws.
 */
export function ledgerClient(service: ServiceCore, expected: readonly CommandRefusalCode[] = []): TellLedger {
  const send = batched((body: Command[]) => call(service, sendCommands, { body }), {
    weightMax: COMMANDS_PER_ARRAY_MAX,
  });
  return async (command) => {
    const answer = await send(command);
    const { error } = answer;
    if (error && !['wrong_state', 'stale_seq', 'receipt_conflict', ...expected].includes(error.code)) {
      throw new Error(`The ledger refused a command for ${command.task_code}: ${error.message}`);
    }
    return answer;
  };
}
