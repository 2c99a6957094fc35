import type { Command } from 'commander';
import { searchKnowledge } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { indented, print } from '../frame/output.ts';
import { whole } from '../frame/values.ts';

export function define(command: Command): void {
  clientCommand(command, 'knowledge search handbook 怎么申请退款')
    .argument('<collection>')
    .argument('<query...>')
    .option('--limit <count>', 'how many passages', whole, 5)
    .action(async (collection: string, words: string[], flags: ClientFlags & { limit: number }) => {
      const body = { query: words.join(' '), limit: flags.limit };
      const result = await connect(flags).call(searchKnowledge, { params: { collection }, body });
      print(flags, result, ({ items, warning }) => {
        const passages = items.map(
          ({ document_id, section, score, text }) =>
            `${[document_id, section].filter(Boolean).join(' > ')}  (${score.toFixed(2)})\n${indented(text)}`,
        );
        return [warning?.detail, passages.join('\n\n') || 'No passage matches.'].filter(Boolean).join('\n\n');
      });
    });
}
