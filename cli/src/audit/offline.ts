import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { sha256Hex, ticketHead, type AuditFault, type TicketHistory } from '@countersign/contracts';
import { auditTicket, checkHead, uploadsIn } from '@countersign/task-service/audit';
import { UsageError } from '../frame/exit.ts';
import { sha256Of } from '../stack/files.ts';
import { readAuditFile } from './file.ts';
import { Findings } from './findings.ts';

interface Flags {
  readonly checkpoint?: string;
  readonly files?: string;
  readonly json?: boolean;
}

/** Only enough to name the ticket. Whatever else is wrong is a fault of that ticket. */
const history = z.object({
  number: z.number().int(),
  ticket: z.object({ task_code: z.string() }),
  events: z.array(z.object({})),
}) as unknown as z.ZodType<TicketHistory>;

export function define(command: Command): void {
  command
    .argument('<file>', 'an export')
    .option('--checkpoint <file>', 'also check that it holds every event of this earlier checkpoint')
    .option('--files <dir>', 'also check the uploaded evidence in this folder')
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExamples:\n  countersign audit verify ledger.jsonl --checkpoint 2027-01-05.jsonl')
    .action(verifyExport);
}

async function verifyExport(file: string, flags: Flags): Promise<void> {
  const exported = await readAuditFile(file, 'export', history);
  const checkpoint = flags.checkpoint ? await readAuditFile(flags.checkpoint, 'checkpoint', ticketHead) : undefined;
  if (checkpoint && checkpoint.created_at > exported.created_at) {
    throw new UsageError('The checkpoint is newer than the export, which may lack its last events. Export again.');
  }
  const findings = new Findings(flags);
  let head = await checkpoint?.items.next();

  /** Both files are in the order of the tickets' numbers, so neither is held in memory. */
  async function checkHeadsThrough(last: number, found?: TicketHistory): Promise<void> {
    for (; head && !head.done && head.value.number <= last; head = await checkpoint?.items.next()) {
      const { task_code, seq } = head.value;
      const event = found?.ticket.task_code === task_code ? { hash: found.events[seq - 1]?.hash } : undefined;
      findings.add({ faults: checkHead(head.value, event) });
    }
  }

  for await (const found of exported.items) {
    const { number, ticket, events } = found;
    const faults: AuditFault[] = auditTicket(ticket, events).map((fault) => ({ task_code: ticket.task_code, fault }));
    const { files: folder } = flags;
    const cited = folder && faults.length === 0 ? events.flatMap(uploadsIn) : [];
    for (const sha256 of cited) {
      const fault = await checkFile(folder ?? '', sha256);
      if (fault) faults.push({ task_code: ticket.task_code, fault: `its stored file ${sha256} ${fault}` });
    }
    findings.add({ tickets: 1, events: events.length, files: cited.length, faults });
    await checkHeadsThrough(number, found);
  }
  await checkHeadsThrough(Infinity);
  findings.end();
}

async function checkFile(folder: string, sha256: string): Promise<string | undefined> {
  if (!sha256Hex.safeParse(sha256).success || !existsSync(join(folder, sha256))) return 'is missing';
  return (await sha256Of(join(folder, sha256))) === sha256 ? undefined : 'does not match its hash';
}
