import type { Command } from 'commander';
import { listHeads } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { print } from '../frame/output.ts';
import { writeAuditFile } from './file.ts';

export function define(command: Command): void {
  clientCommand(command, 'audit checkpoint 2027-01-05.jsonl')
    .argument('<file>', 'where to write it')
    .action(async (file: string, flags: ClientFlags) => {
      const written = await writeAuditFile(file, 'checkpoint', connect(flags).items(listHeads, { query: {} }));
      print(flags, written, ({ tickets, sha256 }) =>
        [
          `Tickets whose last hash is in ${file}: ${tickets}. Its SHA-256 is ${sha256}.`,
          "Keep it, or that hash, where the database's administrators cannot change it.",
        ].join('\n'),
      );
    });
}
