import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { formatOfName, type Format } from '@countersign/tables';
import type { ClientFlags } from './connect.ts';
import { UsageError } from './exit.ts';
import { plain } from './plain.ts';
import { localZone } from './values.ts';

export interface TableFlags extends ClientFlags {
  readonly format?: Format;
  readonly language: 'en' | 'zh';
  readonly timezone: string;
}

/** Adds what every command that exports a table has. */
export function tableCommand(command: Command): Command {
  return command
    .argument('[file]', 'ending in .csv, .xlsx or .jsonl; by default, standard output')
    .addOption(new Option('--format <format>', 'by default that of the name, or csv').choices(['csv', 'xlsx', 'jsonl']))
    .addOption(new Option('--language <language>', 'of headers and states').choices(['en', 'zh']).default('en'))
    .option('--timezone <zone>', 'for times in CSV and XLSX', localZone());
}

/** With no `file`, the table goes to standard output. */
export function destinationOf(name: string | undefined, flags: TableFlags): { file?: string; format: Format } {
  const file = name === '-' ? undefined : name;
  const format = flags.format ?? (file ? formatOfName(file) : flags.json ? 'jsonl' : 'csv');
  if (!format) throw new UsageError('End the name in .csv, .xlsx or .jsonl, or give --format.');
  if (!file && format === 'xlsx' && process.stdout.isTTY) throw new UsageError('Name a file for a workbook.');
  return { file, format };
}

/** A pipe gets the table as it is. A terminal gets none of the control characters in its cells. */
export async function printTable(bytes: Readable): Promise<void> {
  await pipeline(process.stdout.isTTY ? [plain(await text(bytes))] : bytes, process.stdout, { end: false });
}
