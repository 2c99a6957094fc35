import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { listTasks, taskFilter } from '@countersign/contracts';
import { formatOfName, type Format } from '@countersign/tables';
import { writeTickets } from '@countersign/ticket-files';
import { fieldsOf } from '../derived/options.ts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { UsageError } from '../frame/exit.ts';
import { print, progress } from '../frame/output.ts';

interface Flags extends ClientFlags {
  readonly format?: Format;
  readonly language: 'en' | 'zh';
  readonly timezone: string;
}

export function define(command: Command): void {
  const filters = fieldsOf(taskFilter.toJSONSchema({ io: 'input', unrepresentable: 'any' }));
  clientCommand(command, 'task export 任务.xlsx --language zh --open', 'task export --format jsonl --owner li')
    .argument('[file]', 'ending in .csv, .xlsx or .jsonl; by default, standard output')
    .addOption(new Option('--format <format>', 'by default that of the name, or csv').choices(['csv', 'xlsx', 'jsonl']))
    .addOption(new Option('--language <language>', 'of headers and states').choices(['en', 'zh']).default('en'))
    .option('--timezone <zone>', 'for times in CSV and XLSX', Intl.DateTimeFormat().resolvedOptions().timeZone);
  for (const option of filters.flatMap(({ options }) => options)) command.addOption(option);

  command.action(async (name: string | undefined, flags: Flags) => {
    const file = name === '-' ? undefined : name;
    const format = flags.format ?? (file ? formatOfName(file) : flags.json ? 'jsonl' : 'csv');
    if (!format) throw new UsageError('End the name in .csv, .xlsx or .jsonl, or give --format.');
    if (!file && format === 'xlsx' && process.stdout.isTTY) throw new UsageError('Name a file for a workbook.');
    const filter = Object.fromEntries(
      filters.map(({ name: field, options: [option] }) => [field, command.getOptionValue(option.attributeName())]),
    );
    const client = connect(flags);
    let tickets = 0;
    const bytes = await writeTickets({
      ...flags,
      format,
      list: (page) => client.call(listTasks, { query: { ...filter, ...page } }),
      onProgress(done) {
        tickets = done;
        if (file) progress(`${done} tickets`);
      },
    });
    if (!file) return pipeline(bytes, process.stdout, { end: false });
    await save(bytes, file).finally(() => progress(''));
    print(flags, { file, tickets }, () => `Tickets written to ${file}: ${tickets}.`);
  });
}

/** A failed export leaves no half of a file, and keeps the file that was there. */
async function save(bytes: Readable, file: string): Promise<void> {
  const partial = `${file}.${process.pid}.part`;
  try {
    await pipeline(bytes, createWriteStream(partial));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new UsageError(`Cannot write ${file} (${code}). Check its folder and permissions.`) : error;
  }
}
