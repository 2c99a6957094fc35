import { Option, type Command } from 'commander';
import { checkCommands, listActors, sendCommands, type TaskImportReport } from '@countersign/contracts';
import { importTickets } from '@countersign/ticket-files';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT } from '../frame/exit.ts';
import { print, progress } from '../frame/output.ts';
import { plain } from '../frame/plain.ts';
import { localZone } from '../frame/values.ts';

interface Flags extends ClientFlags {
  readonly dryRun?: boolean;
  readonly timezone: string;
  readonly dateOrder?: 'dmy' | 'mdy';
  readonly sheet?: string;
}

export function define(command: Command): void {
  clientCommand(command, 'task import tickets.xlsx --dry-run', 'task import 任务.csv --timezone Asia/Shanghai')
    .argument(
      '<file>',
      'CSV, XLSX or JSON Lines, with the columns task_code and title; docs/reference/files.md lists the rest',
    )
    .option('--dry-run', 'check every row against the ledger, and change nothing')
    .option('--timezone <zone>', 'for times that name no offset', localZone())
    .addOption(new Option('--date-order <order>', 'for dates such as 03/04/2027').choices(['dmy', 'mdy']))
    .option('--sheet <name>', 'where several sheets have the columns')
    .action(async (file: string, flags: Flags) => {
      const client = connect(flags);
      const { dryRun = false, timezone, dateOrder, sheet } = flags;
      const report = await importTickets(file, {
        dryRun,
        timezone,
        dateOrder,
        sheet,
        send: (body) => client.call(dryRun ? checkCommands : sendCommands, { body }),
        listActors: (query) => client.call(listActors, { query }),
        onProgress: (done, total) => progress(`${done} of ${total} rows`),
        onRemark({ message }) {
          progress('');
          if (!flags.json) console.error(plain(message));
        },
      }).finally(() => progress(''));
      print(flags, report, summary);
      if (report.failed > 0) process.exitCode = EXIT.failed;
    });
}

function summary({ dry_run, rows, created, exists, finished, failed, ignored_headers }: TaskImportReport): string {
  return [
    `Rows: ${rows}. ${dry_run ? 'Would create' : 'Created'}: ${created}. Already there: ${exists}. Failed: ${failed}.`,
    finished > 0 && `Left out as accepted, closed or cancelled: ${finished}.`,
    ignored_headers.length > 0 && `Ignored columns: ${ignored_headers.join(', ')}.`,
    failed > 0 && !dry_run && 'Mend the failed rows and import the file again; nothing is dispatched twice.',
  ]
    .filter(Boolean)
    .join('\n');
}
