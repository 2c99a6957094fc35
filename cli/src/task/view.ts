import type { Command } from 'commander';
import { clientCommand, connect } from '../frame/connect.ts';
import { show, watchable, type WatchFlags } from '../frame/watch.ts';
import { describeTicket } from './describe.ts';

export function define(command: Command): void {
  watchable(command.argument('<task_code>'));
  clientCommand(command, 'task view OPS-101', 'task view OPS-101 --watch').action(
    async (code: string, flags: WatchFlags) => {
      const client = connect(flags);
      await show(
        flags,
        async () => {
          const [ticket, comments] = await Promise.all([client.ticket(code), client.comments(code)]);
          return { ...ticket, comments };
        },
        (ticket) => describeTicket(ticket, ticket.comments),
      );
    },
  );
}
