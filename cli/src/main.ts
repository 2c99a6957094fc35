#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };

/** A command's module adds its arguments, options, subcommands and action in `define`. */
type Entry = [name: string, summary: string, load: () => Promise<{ define(command: Command): void }>];

// One line per command, in the order of the help. Only the module of the command that runs is loaded.
// prettier-ignore
const COMMANDS: Entry[] = [
  ['up', 'Run Countersign here, on a private PostgreSQL and NATS', () => import('./commands/up.ts')],
  ['demo', 'Show the main job on a fresh stack, with simulated platforms', () => import('./commands/demo.ts')],
  ['serve', 'Run services on your own PostgreSQL and NATS', () => import('./commands/serve.ts')],
  ['env', 'Print the addresses and admin credentials of a running local stack', () => import('./commands/env.ts')],
  ['apply', 'Save the actors, channels, schedules and more of a YAML file', () => import('./commands/apply.ts')],
  ['verify', 'Check the whole ledger', () => import('./commands/verify.ts')],
  ['channel', 'Offer the built-in platforms as an MCP server', () => import('./channel-server/command.ts')],
];

/** Their messages say what to do, so a stack would only be noise. Matched by name, so that neither class is loaded. */
const EXPLAINED_ERRORS = new Set(['SetupError', 'Refusal']);

async function main(args: string[]): Promise<void> {
  const program = new Command('countersign')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.');
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  const explained = error instanceof Error && EXPLAINED_ERRORS.has(error.name);
  console.error(explained ? error.message : error);
  // Exits once the output is flushed, even if the failed command left a connection open.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(1)));
});
