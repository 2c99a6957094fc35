import type { Command } from 'commander';
import { listReviews, type Review } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { cell, indented, print } from '../frame/output.ts';

export function define(command: Command): void {
  clientCommand(command, 'review list --schedule morning-brief')
    .option('--schedule <id>')
    .option('--reviewer <id>')
    .option('--cursor <cursor>', 'where the page before ended')
    .action(async (flags: ClientFlags & { schedule?: string; reviewer?: string; cursor?: string }) => {
      const { schedule, reviewer, cursor } = flags;
      const page = await connect(flags).call(listReviews, { query: { schedule, reviewer, cursor } });
      print(flags, page, ({ items, next_cursor }) => {
        const more = next_cursor ? [`For more, add --cursor ${next_cursor}`] : [];
        return [...items.map(describe), ...more].join('\n\n') || 'No post waits for approval.';
      });
    });
}

function describe({ task_code, due_at, reviewer, texts }: Review): string {
  const shown = texts.map(({ channels, post }) => `→ ${channels.join(', ')}\n# ${post.title}\n\n${post.text}`);
  return `${task_code}  due ${cell(due_at)}  for ${reviewer}\n${indented(shown.join('\n\n'))}`;
}
