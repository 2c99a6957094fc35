import type { Entry } from '../frame/program.ts';
import { ROUTES, type Route } from './routes.built.ts';
import { TUNING } from './tuning.ts';

const VERBS: Readonly<Record<string, string>> = { get: 'view', put: 'set', update: 'set' };
const ORDER = ['list', 'view', 'create', 'set'];

/** `tool_servers.get` is `tool-server view`. */
export function wordsOf({ name }: Route): string {
  const [nouns = '', ...rest] = name.replaceAll('_', '-').split('.');
  const verb = rest.join('-').replace(/^[a-z]+/, (word) => VERBS[word] ?? word);
  return TUNING[name]?.words ?? `${nouns.replace(/ies$/, 'y').replace(/s$/, '')} ${verb}`.trim();
}

/** A command for each operation that no hand-written one replaces, by naming it or by having its words. */
export function derivedEntries(written: readonly Entry[]): Entry[] {
  const taken = new Set(written.flatMap(([words, _summary, _load, ...replaced]) => [words, ...replaced]));
  return ROUTES.filter((operation) => !taken.has(operation.name) && !taken.has(wordsOf(operation)))
    .map((operation): Entry => {
      const words = wordsOf(operation);
      const load: Entry[2] = async () => {
        const { derive } = await import('./command.ts');
        return { define: (command) => derive(command, operation, words) };
      };
      return [words, operation.http.summary, load, operation.name];
    })
    .sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

function rank(words: string): number {
  const at = ORDER.indexOf(words.split(' ')[1] ?? '');
  return at < 0 ? ORDER.length : at;
}
