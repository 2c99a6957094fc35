import { InvalidArgumentError, type Command } from 'commander';
import type { NewTicket } from '@countersign/client';
import { duration, dueTime, repeated } from '../frame/values.ts';

type Content = Omit<NewTicket, 'task_code' | 'title'>;

export interface ContentFlags extends Pick<
  Content,
  'description' | 'criteria' | 'priority' | 'executor' | 'pool' | 'acceptor'
> {
  readonly due?: string;
  readonly label?: string[];
  readonly blockedBy?: string[];
  readonly deadline?: Content['deadlines'];
}

export function addAssignment(command: Command): Command {
  return command
    .option('-e, --executor <id>', 'who does the work')
    .option('-p, --pool <pool>', 'instead: whoever in this pool claims it');
}

export function addContent(command: Command): Command {
  return command
    .option('-d, --description <text>', 'what is to be done')
    .option('-c, --criteria <text>', 'what the acceptor will check; repeatable', repeated)
    .option('--due <time>', 'such as "2027-01-05 18:00", or +2d', dueTime)
    .option('-l, --label <label>', 'repeatable', repeated)
    .option('--priority <n>', 'higher is claimed first', integer)
    .option('--blocked-by <code>', 'a ticket that must be accepted first; repeatable', repeated)
    .option('--deadline <state=length>', 'the time allowed in a state, such as submitted=4h; repeatable', deadline);
}

export function contentOf(flags: ContentFlags): Content {
  const { description, criteria, priority, executor, pool, acceptor } = flags;
  const renamed = { due_at: flags.due, labels: flags.label, blocked_by: flags.blockedBy, deadlines: flags.deadline };
  return { description, criteria, priority, executor, pool, acceptor, ...renamed };
}

function integer(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function deadline(text: string, before: object = {}): object {
  const [state, length = ''] = text.split('=');
  return { ...before, [`${state}_s`]: duration(length) };
}
