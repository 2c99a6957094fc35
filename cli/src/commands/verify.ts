import type { Command } from 'commander';
import { verifyLedger, type VerifyReport } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT } from '../frame/exit.ts';
import { print, progress } from '../frame/output.ts';

export function define(command: Command): void {
  clientCommand(command, 'verify').action(async (flags: ClientFlags) => {
    const client = connect(flags);
    const total = { tickets: 0, events: 0, faults: [] as VerifyReport['faults'] };
    let cursor: string | undefined;
    do {
      const report: VerifyReport = await client.call(verifyLedger, { query: { cursor } });
      total.tickets += report.tickets;
      total.events += report.events;
      total.faults.push(...report.faults);
      cursor = report.next_cursor ?? undefined;
      progress(cursor ? `Checked ${total.tickets} tickets` : '');
    } while (cursor);
    print(flags, total, ({ tickets, events, faults }) =>
      [
        ...faults.map(({ task_code, fault }) => `${task_code}: ${fault}`),
        `Checked ${tickets} tickets and ${events} events. Faults: ${faults.length}.`,
      ].join('\n'),
    );
    if (total.faults.length > 0) process.exitCode = EXIT.failed;
  });
}
