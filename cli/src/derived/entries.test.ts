import { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { COMMANDS } from '../command-list.ts';
import { derivedEntries, wordsOf } from './entries.ts';
import { ROUTES } from './routes.built.ts';
import { planOf } from './plan.ts';
import { TUNING } from './tuning.ts';

const HOW =
  'Give it other `words` in cli/src/derived/tuning.ts, or write a command and end its line in cli/src/command-list.ts with the name of the operation.';
const entries = [...COMMANDS, ...derivedEntries(COMMANDS)];

describe('the command line', () => {
  it('has a command of its own for every operation with a route', () => {
    const unreachable = ROUTES.filter((operation) => {
      const words = entries.find((entry) => entry.slice(3).includes(operation.name))?.[0] ?? wordsOf(operation);
      const rivals = entries.filter(([other]) => `${other} `.startsWith(`${words} `) || other === words.split(' ')[0]);
      const needsHand = operation.http.bytes && !COMMANDS.some(([written]) => written === words);
      return needsHand || rivals.length !== 1 || !/^[a-z-]+( [a-z-]+)?$/.test(words);
    });
    expect(
      unreachable.map(({ name }) => name),
      `Each of these has no command, or one that another hides. ${HOW}`,
    ).toEqual([]);
  });

  it('names only operations that exist', () => {
    const named = [...Object.keys(TUNING), ...COMMANDS.flatMap((entry) => entry.slice(3))];
    expect(named.filter((name) => !ROUTES.some((operation) => operation.name === name))).toEqual([]);
  });

  it("takes each of a route's parameters", () => {
    for (const operation of ROUTES) {
      const inPath = Array.from(operation.http.path.matchAll(/\{(\w+)\}/g), ([, name]) => name);
      const taken = planOf(operation).params.map(({ name }) => name);
      expect(taken, `${operation.name}: its input must have a \`params\` object. ${HOW}`).toEqual(inPath);
    }
  });

  it('shows only examples whose options exist and take their values', async () => {
    // The demos import a YAML file, which only the bundler can load.
    for (const [words, , load] of entries.filter(([name]) => !name.endsWith('demo'))) {
      const command = new Command(words.split(' ').at(-1)).exitOverride();
      (await load()).define(command);
      let help = '';
      command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
      const examples = help.split('\n').filter((line) => line.startsWith(`  countersign ${words} `));
      for (const example of examples) {
        const args = Array.from(example.matchAll(/'([^']*)'|\S+/g), ([word, quoted]) => quoted ?? word);
        expect(command.parseOptions(args.slice(words.split(' ').length + 1)).unknown, example).toEqual([]);
      }
    }
  }, 120_000);
});
