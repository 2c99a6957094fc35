import type { Command } from 'commander';
import { checkHeads, HEADS_PER_REQUEST_MAX, ticketHead, verifyLedger } from '@countersign/contracts';
import type { TicketHead, VerifyReport } from '@countersign/contracts';
import { readAuditFile } from '../audit/file.ts';
import { Findings } from '../audit/findings.ts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';

export function define(command: Command): void {
  clientCommand(command, 'verify', 'verify --checkpoint 2027-01-05.jsonl')
    .option('--checkpoint <file>', 'also check that the ledger still holds every event of this checkpoint')
    .action(async (flags: ClientFlags & { checkpoint?: string }) => {
      const client = connect(flags);
      const findings = new Findings(flags);
      if (flags.checkpoint) {
        const body: TicketHead[] = [];
        const send = async (): Promise<void> => findings.add(await client.call(checkHeads, { body: body.splice(0) }));
        const { items } = await readAuditFile(flags.checkpoint, 'checkpoint', ticketHead);
        for await (const head of items) if (body.push(head) === HEADS_PER_REQUEST_MAX) await send();
        await send();
      }
      let cursor: string | undefined;
      do {
        const report: VerifyReport = await client.call(verifyLedger, { query: { cursor } });
        findings.add(report);
        cursor = report.next_cursor ?? undefined;
      } while (cursor);
      findings.end();
    });
}
