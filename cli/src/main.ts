#!/usr/bin/env node
import { COMMANDS, GROUPS } from './command-list.ts';
import { EXIT, exitCodeOf } from './frame/exit.ts';
import { plain } from './frame/plain.ts';
import { programFor } from './frame/program.ts';

async function main(args: string[]): Promise<void> {
  const program = await programFor(args, COMMANDS, GROUPS);
  await program.parseAsync(args, { from: 'user' });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  const code = error instanceof Error ? exitCodeOf(error) : undefined;
  console.error(code === undefined ? error : plain((error as Error).message));
  // Exits once the output is flushed, even if the failed command left a connection open.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(code ?? EXIT.failed)));
});
