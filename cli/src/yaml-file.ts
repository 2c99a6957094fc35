import { buffer } from 'node:stream/consumers';
import { LineCounter, parseDocument, visit } from 'yaml';
import { SetupError } from '@countersign/database/errors';
import { bytesOf } from './frame/read-file.ts';

const VARIABLE = /\$\{(\w+)\}/g;

/** The parser's own messages may quote a secret, and name none of these. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^ *\t/, 'Indent with spaces, not tabs.'],
  [/^```/, 'Remove the Markdown fence around it.'],
  [/^---/, 'Keep everything in one document.'],
  [/[\u00A0\u3000]/, 'It holds a no-break or full-width space; type a plain one.'],
  [/^[ -]*\w+：/, 'It holds a full-width colon; type ": ".'],
  [/^[ -]*\w+: +([*@!]|\{\{|\{%)/, 'Put the value in quotes: YAML gives its first character a meaning.'],
];

/** Under any other key, null or nothing is as good as left out. */
type TakesNull = (key: string) => boolean;

/** Takes each `${NAME}` from `env`, so that secrets stay out of the file. No message quotes a value. */
export function readYaml(text: string, env: NodeJS.ProcessEnv, takesNull?: TakesNull): unknown {
  const lineCounter = new LineCounter();
  const lines = text.split(/\r\n?|\n/);
  const document = parseDocument(lines.join('\n'), { lineCounter, prettyErrors: false, merge: true, stringKeys: true });
  const fault = (offset: number, code: string): SetupError => {
    const { line } = lineCounter.linePos(offset);
    const advice = SLIPS.find(([slip]) => slip.test(lines[line - 1] ?? ''))?.[1] ?? 'Check its indentation and quotes.';
    return new SetupError(`The YAML is wrong at line ${line} (${code}). ${advice}`);
  };
  // The parser only warns of a value such as !secret, which it takes for a tag and reads as empty.
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) throw fault(error.pos[0], error.code);
  // To YAML, `**bold**` is an alias of an anchor that does not exist.
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, alias) {
      if (!anchors.has(alias.source)) throw fault(alias.range?.[0] ?? 0, 'BAD_ALIAS');
    },
  });
  const unset = new Set<string>();
  const valueOf = (use: string, name: string): string => {
    if (!env[name]) unset.add(use);
    return env[name] ?? '';
  };
  const reviver = (key: unknown, value: unknown): unknown => {
    if (typeof value === 'string') return value.replace(VARIABLE, valueOf);
    return value === null && !takesNull?.(String(key)) ? undefined : value;
  };
  const content: unknown = document.toJS({ reviver });
  if (unset.size > 0) throw new SetupError(`The file uses ${[...unset].join(', ')}. Set each in the environment.`);
  return content;
}

/** `-` is standard input. */
export async function textOf(file: string): Promise<string> {
  const bytes = file === '-' ? await buffer(process.stdin) : bytesOf(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SetupError(`${file} is not UTF-8 text. Save it as UTF-8.`, { cause });
  }
}

export async function readYamlFile(file: string, takesNull?: TakesNull): Promise<unknown> {
  return readYaml(await textOf(file), process.env, takesNull);
}
