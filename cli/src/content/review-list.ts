import type { Command } from 'commander';
import { listReviews } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { cell, print } from '../frame/output.ts';

export function define(command: Command): void {
  clientCommand(command, 'review list --schedule morning-brief')
    .option('--schedule <id>')
    .option('--reviewer <id>')
    .option('--cursor <cursor>', 'where the page before ended')
    .action(async (flags: ClientFlags & { schedule?: string; reviewer?: string; cursor?: string }) => {
      const { schedule, reviewer, cursor } = flags;
      print(
        flags,
        await connect(flags).call(listReviews, { query: { schedule, reviewer, cursor } }),
        ({ items, next_cursor }) => {
          const posts = items.map(({ task_code, due_at, reviewer: by, texts }) => {
            const shown = texts.map(
              ({ channels, post }) => `→ ${channels.join(', ')}\n# ${post.title}\n\n${post.text}`,
            );
            return `${task_code}  due ${cell(due_at)}  for ${by}\n${shown.join('\n\n').replace(/^(?=.)/gm, '  ')}`;
          });
          return (
            [...posts, ...(next_cursor ? [`For more, add --cursor ${next_cursor}`] : [])].join('\n\n') ||
            'No post waits for approval.'
          );
        },
      );
    });
}
