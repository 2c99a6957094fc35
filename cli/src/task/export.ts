import type { Command } from 'commander';
import { listTasks, taskFilter } from '@countersign/contracts';
import { writeTickets } from '@countersign/ticket-files';
import { fieldsOf } from '../derived/options.ts';
import { clientCommand, connect } from '../frame/connect.ts';
import { print, progress } from '../frame/output.ts';
import { saveFile } from '../frame/save-file.ts';
import { destinationOf, printTable, tableCommand, type TableFlags } from '../frame/table-file.ts';

export function define(command: Command): void {
  const filters = fieldsOf(taskFilter.toJSONSchema({ io: 'input', unrepresentable: 'any' }));
  clientCommand(command, 'task export 任务.xlsx --language zh --open', 'task export --format jsonl --owner li');
  tableCommand(command);
  for (const option of filters.flatMap(({ options }) => options)) command.addOption(option);

  command.action(async (name: string | undefined, flags: TableFlags) => {
    const { file, format } = destinationOf(name, flags);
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
    if (!file) return printTable(bytes);
    await saveFile(file, bytes).finally(() => progress(''));
    print(flags, { file, tickets }, () => `Tickets written to ${file}: ${tickets}.`);
  });
}
