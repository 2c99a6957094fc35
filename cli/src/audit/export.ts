import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Client } from '@countersign/client';
import { exportHistories, sha256Hex, type TicketHistory } from '@countersign/contracts';
import { uploadsIn } from '@countersign/task-service/audit';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { print } from '../frame/output.ts';
import { saveFile } from '../frame/save-file.ts';
import { writeAuditFile } from './file.ts';

export function define(command: Command): void {
  clientCommand(command, 'audit export ledger.jsonl --files evidence')
    .argument('<file>', 'where to write it')
    .option('--files <dir>', 'also save the uploaded evidence there, each file under its SHA-256')
    .action(async (file: string, flags: ClientFlags & { files?: string }) => {
      const written = await writeAuditFile(file, 'export', histories(connect(flags), flags.files));
      print(
        flags,
        written,
        ({ tickets, sha256 }) => `Tickets written to ${file}: ${tickets}. Its SHA-256 is ${sha256}.`,
      );
    });
}

async function* histories(client: Client, folder: string | undefined): AsyncGenerator<TicketHistory> {
  if (folder !== undefined) await mkdir(folder, { recursive: true, mode: 0o700 });
  for await (const history of client.items(exportHistories, { query: {} })) {
    if (folder !== undefined)
      for (const sha256 of history.events.flatMap(uploadsIn)) await save(client, folder, sha256);
    yield history;
  }
}

async function save(client: Client, folder: string, sha256: string): Promise<void> {
  // The ledger under audit is not trusted to name a path.
  const path = join(folder, sha256Hex.parse(sha256));
  if (!existsSync(path)) await saveFile(path, [await client.download(sha256)], 0o600);
}
