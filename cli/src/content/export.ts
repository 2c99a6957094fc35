import { Readable } from 'node:stream';
import type { Command } from 'commander';
import { exportContentCalendar } from '@countersign/contracts';
import { clientCommand, connect } from '../frame/connect.ts';
import { print } from '../frame/output.ts';
import { saveFile } from '../frame/save-file.ts';
import { destinationOf, printTable, tableCommand, type TableFlags } from '../frame/table-file.ts';
import { time } from '../frame/values.ts';

interface Flags extends TableFlags {
  readonly from?: string;
  readonly until?: string;
}

export function define(command: Command): void {
  tableCommand(command)
    .option('--from <time>', 'only posts at or after this time', time)
    .option('--until <time>', 'only posts before this time', time);
  clientCommand(command, 'schedule export posts.xlsx --language zh', 'schedule export --from now').action(run);
}

async function run(name: string | undefined, flags: Flags): Promise<void> {
  const { timezone, language, from, until } = flags;
  const { file, format } = destinationOf(name, flags);
  const answer = await connect(flags).call(exportContentCalendar, {
    query: { format, timezone, language, from, until },
  });
  const bytes = Buffer.from(answer.file, 'base64');
  if (!file) return printTable(Readable.from(bytes));
  await saveFile(file, [bytes]);
  print(flags, { file, rows: answer.rows }, ({ rows }) => `Posts written to ${file}: ${rows}.`);
}
