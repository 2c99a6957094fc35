import type { Command } from 'commander';
import { newKey } from '@countersign/client';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { print } from '../frame/output.ts';
import { whole } from '../frame/values.ts';
import { warnOfEmptyPool } from './empty-pool.ts';
import { addAssignment, addContent, contentOf, type ContentFlags } from './options.ts';

interface Flags extends ClientFlags, ContentFlags {
  readonly code?: string;
  readonly draft?: boolean;
  readonly maxRounds?: number;
  readonly as?: string;
}

export function define(command: Command): void {
  command
    .argument('<title>')
    .option('--code <code>', 'its task_code, which makes a repeat harmless (default: a new one)');
  addAssignment(command).option('-a, --acceptor <id>', 'who judges the work (default: you)');
  addContent(command)
    .option('--max-rounds <n>', 'returns after which it is blocked for a person', whole)
    .option('--draft', 'save it without sending it out')
    .option('--as <actor>', 'an actor that you speak for');
  clientCommand(
    command,
    "task create 整理周报 --executor bot-7 --criteria '包含本周所有上线' --due +1d",
    "task create 'Fix the build' --code OPS-101 --pool coders --acceptor ci",
  ).action(async (title: string, flags: Flags) => {
    const {
      code: task_code = `T-${newKey().slice(0, 10).toUpperCase()}`,
      draft,
      maxRounds: max_rounds,
      as: actor,
    } = flags;
    const client = connect(flags);
    const answer = await client.dispatch({ task_code, title, draft, max_rounds, actor, ...contentOf(flags) });
    print(
      flags,
      answer,
      ({ outcome, status }) => `${task_code} ${outcome === 'exists' ? 'exists already, and ' : ''}is ${status}.`,
    );
    if (flags.pool) await warnOfEmptyPool(client, task_code);
  });
}
