import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { EXIT } from './exit.ts';

export type Entry = readonly [
  words: string,
  summary: string,
  load: () => Promise<{ define(command: Command): void }>,
  ...replacedOperations: string[],
];

export type Layout = Readonly<Record<string, Readonly<Record<string, string | null>>>>;

/** Every command by name and summary; only the one that `args` names is loaded and defined. */
export async function programFor(args: readonly string[], entries: readonly Entry[], layout: Layout): Promise<Command> {
  const program = new Command('countersign')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.')
    .commandsGroup('More:')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));
  const listed = Object.entries(layout).flatMap(([heading, names]) =>
    Object.entries(names).map(([name, summary]) => ({ name, summary, heading })),
  );
  const firstWords = new Set(entries.map(([words]) => words.split(' ')[0] ?? ''));
  const tops = new Map<string, Command>();
  for (const { name, summary, heading } of listed.filter((one) => firstWords.has(one.name))) {
    tops.set(
      name,
      program
        .command(name)
        .description(summary ?? '')
        .helpGroup(heading),
    );
  }
  for (const [words, summary, load] of entries) {
    const [first = '', verb] = words.split(' ');
    const top = tops.get(first) ?? program.command(first).description(`Manage ${first.replaceAll('-', ' ')}s`);
    tops.set(first, top);
    const command = (verb ? top.command(verb) : top).description(summary);
    if (isNamed(words, args)) (await load()).define(command);
  }
  return program;
}

export function isNamed(words: string, args: readonly string[]): boolean {
  const given = args.filter((word) => word !== 'help');
  return words.split(' ').every((word, index) => word === given[index]);
}
