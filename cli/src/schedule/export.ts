import { writeFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { exportContentCalendar } from '@countersign/contracts';
import { formatOfName, type Format } from '@countersign/tables';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { UsageError } from '../frame/exit.ts';
import { print } from '../frame/output.ts';
import { time } from '../frame/values.ts';

interface Flags extends ClientFlags {
  readonly format?: Format;
  readonly timezone: string;
  readonly language?: 'en' | 'zh';
  readonly from?: string;
  readonly until?: string;
}

export function define(command: Command): void {
  command
    .argument('[file]', 'ending in .csv, .xlsx or .jsonl; by default standard output')
    .addOption(
      new Option('--format <format>', "by default the file's ending, or csv").choices(['csv', 'xlsx', 'jsonl']),
    )
    .addOption(new Option('--language <language>', 'of the headers').choices(['en', 'zh']))
    .option('--timezone <zone>', 'of the times', new Intl.DateTimeFormat().resolvedOptions().timeZone)
    .option('--from <time>', 'only posts at or after this time', time)
    .option('--until <time>', 'only posts before this time', time);
  clientCommand(command, 'schedule export posts.xlsx --language zh', 'schedule export --from now').action(run);
}

async function run(file: string | undefined, flags: Flags): Promise<void> {
  const { timezone, language, from, until } = flags;
  const format = flags.format ?? (file ? formatOfName(file) : flags.json ? 'jsonl' : 'csv');
  if (!format) throw new UsageError(`End "${file}" in .csv, .xlsx or .jsonl, or give --format.`);
  const answer = await connect(flags).call(exportContentCalendar, {
    query: { format, timezone, language, from, until },
  });
  const bytes = Buffer.from(answer.file, 'base64');
  if (!file) return void process.stdout.write(bytes);
  await writeFile(file, bytes).catch((error: Error) => {
    throw new UsageError(`Cannot write the file (${error.message}). Check its folder.`);
  });
  print(flags, { file, rows: answer.rows }, ({ rows }) => `Posts written to ${file}: ${rows}.`);
}
