import { Option, type Command } from 'commander';
import { ticketKind, type EventFilter } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { cell } from '../frame/output.ts';
import { plainJson } from '../frame/plain.ts';

interface Flags extends ClientFlags {
  readonly cursor: string;
  readonly task?: string;
  readonly kind?: EventFilter['kind'];
  readonly actions?: string;
}

export function define(command: Command): void {
  command
    .option('--cursor <cursor>', 'start after this cursor; 0 is the first event', 'now')
    .option('--task <code>', 'only this ticket')
    .addOption(new Option('--kind <kind>', 'only tickets of this kind').choices(ticketKind.options))
    .option('--actions <a,b>', 'only these actions');
  clientCommand(command, 'event follow', 'event follow --actions submit,block --json').action(async (flags: Flags) => {
    const { cursor, task: task_code, kind, actions } = flags;
    const client = connect(flags, { onRetry: ({ message }) => console.error(message) });
    for await (const event of client.events({
      cursor,
      task_code,
      kind,
      actions: actions?.split(',') as EventFilter['actions'],
    })) {
      const { created_at, task_code: code, action, actor, to_status, reason, evidence_ref } = event.data;
      const line = [created_at, code, `${action} by ${actor}, now ${to_status}`, reason ?? evidence_ref];
      console.log(flags.json ? plainJson(event) : line.filter(Boolean).map(cell).join('  '));
    }
  });
}
