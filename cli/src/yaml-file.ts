import { readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { LineCounter, parseDocument } from 'yaml';
import { SetupError } from '@countersign/database/errors';
import { encodingOf } from '@countersign/tables';

const VARIABLE = /\$\{(\w+)\}/g;

export function bytesOf(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (cause) {
    throw new SetupError(`Cannot read ${file} (${(cause as NodeJS.ErrnoException).code}). Check the path.`, { cause });
  }
}

/** Takes each `${NAME}` from `env`, so that secrets stay out of the file. No message quotes a value. */
export function readYaml(text: string, env: NodeJS.ProcessEnv): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error)
    throw new SetupError(`The YAML is wrong at line ${lineCounter.linePos(error.pos[0]).line} (${error.code}).`);
  const valueOf = (_all: string, name: string): string => {
    const value = env[name];
    if (!value) throw new SetupError(`The file uses \${${name}}. Set that environment variable.`);
    return value;
  };
  // A key with nothing after it is as good as left out.
  return document.toJS({
    reviver: (_key, value) => (typeof value === 'string' ? value.replace(VARIABLE, valueOf) : (value ?? undefined)),
  });
}

/** A file's text in the encoding that it was saved in; `-` is standard input. */
export async function textOf(file: string): Promise<string> {
  const bytes = file === '-' ? await buffer(process.stdin) : Buffer.from(bytesOf(file));
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SetupError(`${file} is not text, or some of its characters are damaged. Save it as UTF-8.`, { cause });
  }
}

export async function readYamlFile(file: string): Promise<unknown> {
  return readYaml(await textOf(file), process.env);
}
