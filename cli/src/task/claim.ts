import type { Command } from 'commander';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT } from '../frame/exit.ts';
import { print } from '../frame/output.ts';
import { duration } from '../frame/values.ts';
import { describeTicket } from './describe.ts';

interface Flags extends ClientFlags {
  readonly pool?: string;
  readonly lease?: number;
  readonly wait?: number;
  readonly key?: string;
}

export function define(command: Command): void {
  command
    .option('-p, --pool <pool>', 'only this pool, after your own tickets')
    .option(
      '--lease <duration>',
      'release it unless a heartbeat comes this often (default: 1h; none for a person)',
      duration,
    )
    .option('--wait <duration>', 'wait up to 30s for one to arrive', duration)
    .option('--key <key>', 'a repeat with this key gets the same ticket');
  clientCommand(command, 'task claim --pool writers --lease 10m').action(async (flags: Flags) => {
    const { pool, lease: lease_s, wait: wait_s, key } = flags;
    const ticket = await connect(flags).claim({ pool, lease_s, wait_s, key });
    print(flags, ticket, (claimed) => (claimed ? describeTicket(claimed, []) : 'Nothing to claim.'));
    if (!ticket) process.exitCode = EXIT.notFound;
  });
}
