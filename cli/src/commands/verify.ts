import type { Command } from 'commander';
import { Client } from '@countersign/client';
import { verifyLedger, type VerifyReport } from '@countersign/contracts';
import { findAccess } from '../stack/access.ts';

export function define(command: Command): void {
  command
    .option('--data-dir <dir>', 'the data folder of a running stack')
    .action(async (where: { dataDir?: string }) => {
      const client = new Client(findAccess(where));
      const total = { tickets: 0, events: 0, faults: 0 };
      let cursor: string | undefined;
      do {
        const report: VerifyReport = await client.call(verifyLedger, { query: { cursor } });
        for (const { task_code, fault } of report.faults) console.log(`${task_code}: ${fault}`);
        total.tickets += report.tickets;
        total.events += report.events;
        total.faults += report.faults.length;
        cursor = report.next_cursor ?? undefined;
      } while (cursor);
      console.log(`Checked ${total.tickets} tickets and ${total.events} events. Faults: ${total.faults}.`);
      if (total.faults > 0) process.exitCode = 1;
    });
}
