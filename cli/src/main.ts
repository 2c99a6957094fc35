#!/usr/bin/env node
import { COMMANDS } from './command-list.ts';
import { EXIT, exitCodeOf } from './frame/exit.ts';
import { plain } from './frame/plain.ts';
import { isNamed, programFor } from './frame/program.ts';
import { HELP_LAYOUT } from './help-layout.ts';

async function main(args: string[]): Promise<void> {
  // A hand-written command has no use for the list of routes.
  const isWritten = COMMANDS.some(([words]) => isNamed(words, args));
  const derived = isWritten ? [] : (await import('./derived/entries.ts')).derivedEntries(COMMANDS);
  const program = await programFor(args, [...COMMANDS, ...derived], HELP_LAYOUT);
  await program.parseAsync(args, { from: 'user' });
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

main(process.argv.slice(2)).catch((error: unknown) => {
  const code = error instanceof Error ? exitCodeOf(error) : undefined;
  console.error(code === undefined ? error : plain((error as Error).message));
  // Exits once the output is flushed, even if the failed command left a connection open.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(code ?? EXIT.failed)));
});
