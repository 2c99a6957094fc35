import type { Command } from 'commander';
import { dryRun, type DryRun } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT } from '../frame/exit.ts';
import { indented, print, progress } from '../frame/output.ts';
import { time } from '../frame/values.ts';

export function define(command: Command): void {
  clientCommand(command, 'schedule dry-run morning-brief')
    .argument('<id>')
    .option('--due-at <time>', 'as if due then (default: its next time)', time)
    .action(async (id: string, flags: ClientFlags & { dueAt?: string }) => {
      progress('Writing');
      const result = await connect(flags)
        .call(dryRun, { params: { id }, body: { due_at: flags.dueAt } })
        .finally(() => progress(''));
      print(flags, result, ({ items, passages }) => {
        const sources = new Set(passages.map(({ collection, document_id }) => `${collection}/${document_id}`));
        return [...items.map(describe), sources.size > 0 && `Sources: ${[...sources].join(', ')}`]
          .filter(Boolean)
          .join('\n\n');
      });
      if (result.items.some(({ outcome }) => outcome === 'would_fail')) process.exitCode = EXIT.failed;
    });
}

function describe({ channel, outcome, reason_code, reason, post, messages }: DryRun['items'][number]): string {
  const detail = reason_code
    ? `${reason_code}: ${reason}`
    : `${messages.length} message${messages.length === 1 ? '' : 's'}`;
  const text = post ? indented(`\n# ${post.title}\n\n${post.text}`) : '';
  return `${channel}: ${outcome.replace('_', ' ')} (${detail})${text}`;
}
