import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { EXIT } from './exit.ts';

export type Entry = readonly [
  words: string,
  summary: string,
  load: () => Promise<{ define(command: Command): void }>,
  ...replacedOperations: string[],
];

/** Every command by name and summary; only the one that `args` names is loaded and defined. */
export async function programFor(
  args: readonly string[],
  entries: readonly Entry[],
  groups: Readonly<Record<string, string>>,
): Promise<Command> {
  const program = new Command('countersign')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));
  const groupOf = (noun: string): Command =>
    program.commands.find((group) => group.name() === noun) ?? program.command(noun).description(groups[noun] ?? `Manage ${noun.replaceAll('-', ' ')}s`);
  for (const [words, summary, load] of entries) {
    const [first = '', verb] = words.split(' ');
    const command = (verb ? groupOf(first).command(verb) : program.command(first)).description(summary);
    if (isNamed(words, args)) (await load()).define(command);
  }
  return program;
}

export function isNamed(words: string, args: readonly string[]): boolean {
  const given = args.filter((word) => word !== 'help');
  return words.split(' ').every((word, index) => word === given[index]);
}
