import type { Command } from 'commander';
import { REVIEW_CODE_PREFIX } from '@countersign/contracts';
import { clientCommand, connect, type ClientFlags } from '../frame/connect.ts';
import { EXIT, UsageError } from '../frame/exit.ts';
import { print } from '../frame/output.ts';

/** A review's code names one revision, so it binds the approval as its hash does. */
export function define(command: Command): void {
  clientCommand(command, 'review approve review:morning-brief:20270105T010000Z:1')
    .argument('<codes...>', 'as `review list` shows them')
    .action(async (codes: string[], flags: ClientFlags) => {
      const stray = codes.find((code) => !code.startsWith(REVIEW_CODE_PREFIX));
      if (stray) throw new UsageError(`${stray} is not a review. \`countersign review list\` shows their codes.`);
      const answers = await connect(flags).send(
        codes.map((task_code) => ({ type: 'receipt', task_code, action: 'accept' })),
      );
      print(flags, answers, (all) =>
        all.map(({ task_code, error }) => `${task_code}  ${error?.message ?? 'approved'}`).join('\n'),
      );
      if (answers.some(({ error }) => error)) process.exitCode = EXIT.failed;
    });
}
